package dev.tenon.tests;

import static com.google.common.truth.Truth.assertThat;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tenon.Caller;
import dev.tenon.McpContext;
import dev.tenon.McpResource;
import dev.tenon.McpResourceList;
import dev.tenon.McpServer;
import dev.tenon.ResourceDefinition;
import dev.tenon.ResourcePage;
import dev.tenon.ResourceUris;
import dev.tenon.Server;
import dev.tenon.ToolException;
import dev.tenon.testing.Revision;
import dev.tenon.testing.TestClient;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Resources that are listed at run time. */
class ResourceListTest {
    private final Archive archive = new Archive();

    /** Lists its letters whole, and its years a page at a time. */
    @McpServer(name = "archive", cacheSeconds = 60)
    static final class Archive {
        final List<String> letters = new ArrayList<>();
        int years;

        /** A. */
        @McpResource("archive://index")
        String index() {
            return "index";
        }

        /** A. */
        @McpResource(value = "archive://letters/{title}", mimeType = "text/markdown")
        String letter(String title) {
            return title;
        }

        @McpResourceList("archive://letters/{title}")
        List<ResourceDefinition> letters(McpContext context) {
            if (context.caller().id().equals("stranger")) {
                throw new ToolException("The archive is closed");
            }
            return letters.stream()
                    .map(title -> ResourceDefinition.of(ResourceUris.expand("archive://letters/{title}", title), title))
                    .toList();
        }

        /** A. */
        @McpResource("archive://years/{year}")
        int year(int year) {
            return year;
        }

        @McpResourceList("archive://years/{year}")
        CompletionStage<ResourcePage> years(Optional<String> cursor) {
            int from = cursor.map(Integer::parseInt).orElse(0);
            int to = Math.min(years, from + 2);
            return completedFuture(new ResourcePage(
                    IntStream.range(from, to)
                            .mapToObj(year -> ResourceDefinition.of("archive://years/" + year, "y" + year))
                            .toList(),
                    to < years ? Integer.toString(to) : null));
        }
    }

    private ResourceListTestArchiveMcp.Builder builder() {
        return ResourceListTestArchiveMcp.builder().archive(archive);
    }

    private void addLetters(int count) {
        IntStream.range(0, count).forEach(number -> archive.letters.add("n" + number));
    }

    private static JsonNode page(TestClient client, JsonNode earlier) {
        return client.request(
                        "resources/list", earlier == null ? Map.of() : Map.of("cursor", earlier.required("nextCursor")))
                .result();
    }

    @ParameterizedTest
    @EnumSource
    void everyPageTogetherHasEachResourceOnceAndInOrder(Revision revision) {
        addLetters(2500);
        archive.years = 5;
        List<String> expected = new ArrayList<>(List.of("index"));
        expected.addAll(archive.letters);
        expected.addAll(List.of("y0", "y1", "y2", "y3", "y4"));
        List<String> names = new ArrayList<>();
        List<Integer> sizes = new ArrayList<>();

        try (TestClient client =
                TestClient.builder().revision(revision).connect(builder().build())) {
            JsonNode page = null;
            do {
                page = page(client, page);
                names.addAll(page.path("resources").findValuesAsString("name"));
                sizes.add(page.path("resources").size());
            } while (page.has("nextCursor"));
        }

        assertThat(names).isEqualTo(expected);
        assertThat(sizes).containsExactly(1001, 1000, 502, 2, 1).inOrder();
    }

    @Test
    void aLongListHasLongerPagesAndStillEachResourceOnce() {
        addLetters(40_000);
        List<String> names = new ArrayList<>();
        int pages = 0;

        try (TestClient client = TestClient.connect(builder().build())) {
            JsonNode page = null;
            do {
                page = page(client, page);
                names.addAll(page.path("resources").findValuesAsString("name"));
                pages++;
            } while (!page.path("resources").isEmpty() && page.has("nextCursor"));
        }

        assertThat(names.subList(1, names.size())).isEqualTo(archive.letters);
        assertThat(pages).isAtMost(21);
    }

    @Test
    void aListedResourceCanBeReadWhateverItsName() {
        archive.letters.add("To do? 100% é #1 + $2");
        try (TestClient client = TestClient.connect(builder().build())) {
            JsonNode listed = page(client, null).at("/resources/1");

            assertThat(listed.path("mimeType").asString()).isEqualTo("text/markdown");
            assertThat(client.read(listed.path("uri").asString()).text()).isEqualTo("To do? 100% é #1 + $2");
        }
    }

    @Test
    void oneThatNoReadCouldReachIsLeftOut() {
        archive.letters.addAll(List.of("a/b", "..", "", "fine"));
        try (TestClient client = TestClient.connect(builder().build())) {
            assertThat(client.resources().keySet()).containsExactly("archive://index", "archive://letters/fine");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"n0", "n999"})
    void aRemovalBetweenPagesSkipsNothing(String removed) {
        addLetters(1002);
        try (TestClient client = TestClient.connect(builder().build())) {
            JsonNode first = page(client, null);
            archive.letters.remove(removed);

            assertThat(page(client, first).path("resources").findValuesAsString("name"))
                    .containsExactly("n1000", "n1001");
        }
    }

    @Test
    void anotherServerGoesOnFromTheCursor() {
        addLetters(1001);
        try (TestClient one = TestClient.connect(builder().build());
                TestClient other = TestClient.connect(builder().build())) {
            assertThat(page(other, page(one, null)).path("resources").findValuesAsString("name"))
                    .containsExactly("n1000");
        }
    }

    @Test
    void aCursorThatTheServerNeverGaveIsRefused() {
        try (TestClient client = TestClient.connect(builder().build())) {
            for (Object cursor : List.of("x", "e30", "!!", 7)) {
                assertThat(client.request("resources/list", Map.of("cursor", cursor))
                                .error())
                        .startsWith("Unknown cursor");
            }
        }
    }

    @Test
    void theListIsNeverCached() {
        try (TestClient client = TestClient.connect(builder().build())) {
            assertThat(page(client, null).path("ttlMs").asLong(-1)).isEqualTo(0);
            assertThat(client.request("resources/templates/list", Map.of())
                            .result()
                            .path("ttlMs")
                            .asLong())
                    .isEqualTo(60_000);
        }
    }

    @Test
    void theMethodSeesTheCallerAndItsFailureFailsTheList() {
        try (TestClient client = TestClient.builder()
                .caller(Caller.of("stranger"))
                .connect(builder().build())) {
            assertThat(client.request("resources/list", Map.of()).error()).isEqualTo("The archive is closed");
        }
    }

    @Test
    void interceptorsSeeEachListAndCanReplaceIt() {
        addLetters(2);
        List<String> seen = new ArrayList<>();
        Server server = builder()
                .intercept(call -> {
                    seen.add(call.method() + " " + call.name());
                    List<ResourceDefinition> listed =
                            ((ResourcePage) call.proceed().result()).resources();
                    call.replaceResult(
                            ResourcePage.last(listed.stream().limit(1).toList()));
                })
                .build();

        try (TestClient client = TestClient.connect(server)) {
            assertThat(client.resources().keySet()).containsExactly("archive://index", "archive://letters/n0");
        }
        assertThat(seen)
                .containsExactly("resources/list archive://letters/{title}", "resources/list archive://years/{year}");
    }
}
