package dev.tenon.samples.library;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.util.stream.Collectors.joining;

import dev.tenon.spi.json.Json;
import dev.tenon.spi.json.JsonObject;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Builds the sample on each version of Spring Boot, with Tenon and with Spring AI's own server, and compares the two. */
@Timeout(value = 10, unit = TimeUnit.MINUTES)
@Tag("slow")
class SampleIT {
    private static final List<String> CALLS = """
            findBooks {"authorName":"austen"}
            findBooks {"authorName":"austen","fromYear":1816}
            findBooks {"authorName":"nobody"}
            lendBook {"bookId":1,"startDate":"2027-03-01"}
            lendBook {"bookId":1,"startDate":"2027-03-01"}
            price_order {"orderLines":[{"bookTitle":"Emma","bookFormat":"HARD_COVER","n":2},{"bookTitle":"Kim"}]}
            price_order {"orderLines":[{"bookTitle":"Kim"}],"unitPrice":7.5}
            checkAddress {"homeAddress":{"postCode":"101"}}
            wordLengths {"someWords":["camelCase","b"]}
            addUp {"firstNumber":1}
            addUp {"firstNumber":1,"secondNumber":2}
            oneLine {}
            anyValue {}
            ringBell {}
            twoBlocks {}""".lines().toList();

    @TempDir
    static Path folder;

    @BeforeAll
    static void build() throws Exception {
        SampleCopy.create(folder.resolve("tenon-4"));
        SampleCopy.create(folder.resolve("tenon-3")).onBoot3();
        SampleCopy.create(folder.resolve("spring-4")).withSpringAisServer().withoutTenon();
        SampleCopy.create(folder.resolve("spring-3"))
                .onBoot3()
                .withSpringAisServer()
                .withoutTenon();
        SampleCopy.create(folder.resolve("both")).onBoot3().withSpringAisServer();
        SampleCopy.create(folder.resolve("client-3")).onBoot3().withSpringAisClient();
        SampleCopy.create(folder.resolve("client-4")).withSpringAisClient().withoutIncluding("Catalogue");
        SampleCopy.buildAll(folder);
    }

    private static SampleCopy copy(String name) {
        return new SampleCopy(folder.resolve(name));
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 4})
    void answersAsSpringAisServerDoes(int boot) throws Exception {
        try (RunningSample tenon = RunningSample.start(copy("tenon-" + boot));
                RunningSample spring = RunningSample.start(copy("spring-" + boot));
                McpSyncClient ours = tenon.connect("librarian");
                McpSyncClient theirs = spring.connect("librarian");
                McpSyncClient reader = tenon.connect("reader")) {
            assertThat(signatures(ours)).isEqualTo(signatures(theirs));
            for (String call : CALLS) {
                assertWithMessage("%s", call).that(values(call(ours, call))).isEqualTo(values(call(theirs, call)));
            }
            for (String uri : List.of("library://hours", "shelf://7")) {
                var read = McpSchema.ReadResourceRequest.builder(uri).build();
                assertThat(ours.readResource(read).contents())
                        .isEqualTo(theirs.readResource(read).contents());
            }
            for (var prompt : List.of(
                    McpSchema.GetPromptRequest.builder("recommendBook")
                            .arguments(Map.of("likedAuthor", "Austen"))
                            .build(),
                    McpSchema.GetPromptRequest.builder("sayHello").build())) {
                assertThat(ours.getPrompt(prompt).messages())
                        .isEqualTo(theirs.getPrompt(prompt).messages());
            }
            assertThat(values(call(reader, CALLS.get(1))).toString()).contains("subjects=[novel]");
            assertThat(call(reader, CALLS.get(3)).content().toString()).contains("Access denied");

            // The three clients are still listening.
            tenon.process().destroy();
            tenon.process().waitFor();
            assertThat(Files.readString(tenon.log())).contains("Graceful shutdown complete");
            assertThat(Files.readString(tenon.log())).doesNotContainMatch(" (WARN|ERROR) ");
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 4})
    void theJarHasNeitherJettyNorTheProcessor(int boot) throws IOException {
        try (ZipFile jar = new ZipFile(copy("tenon-" + boot).jar().toFile())) {
            String entries = jar.stream().map(ZipEntry::getName).collect(joining("\n"));

            assertThat(entries).contains("tenon-servlet");
            assertThat(entries).doesNotContainMatch("jetty|tenon-processor|javapoet|jsoup");
        }
    }

    @Test
    void withBothServersTheStartSaysWhichToRemove() throws Exception {
        try (RunningSample both = RunningSample.start(copy("both"))) {
            assertThat(both.process().waitFor()).isEqualTo(1);
            assertThat(Files.readString(both.log())).contains("Spring AI's MCP server starter must be removed");
        }
    }

    @Test
    void besideSpringAi1sClientTheStartSaysThatItWouldFail() throws Exception {
        try (RunningSample old = RunningSample.start(copy("client-3"))) {
            assertThat(old.process().waitFor()).isEqualTo(1);
            assertThat(Files.readString(old.log())).contains("Spring AI 1's MCP client fails");
        }
    }

    @Test
    void besideSpringAi2sClientItServesAndNamesTheBeanThatWasLeftOut() throws Exception {
        try (RunningSample sample = RunningSample.start(copy("client-4"));
                McpSyncClient client = sample.connect("reader")) {
            assertThat(signatures(client)).containsKey("lendBook");
            assertThat(Files.readAllLines(sample.log()).stream()
                            .filter(line -> line.contains("but is not served"))
                            .map(line -> line.replaceAll(".*\\.(\\w+) has .*", "$1"))
                            .toList())
                    .containsExactly("Catalogue");
        }
    }

    /** Each tool and prompt, with the names of its arguments and of those that it needs. */
    private static Map<String, Object> signatures(McpSyncClient client) {
        Map<String, Object> signatures = new TreeMap<>();
        for (McpSchema.Tool tool : client.listTools().tools()) {
            JsonObject schema = JsonObject.from(tool.inputSchema());
            signatures.put(
                    tool.name(),
                    List.of(
                            tool.description(),
                            schema.object("properties").keySet(),
                            Set.copyOf(schema.texts("required"))));
        }
        for (McpSchema.Prompt prompt : client.listPrompts().prompts()) {
            signatures.put(
                    prompt.name(),
                    prompt.arguments().stream()
                            .map(each -> each.name() + " " + each.required())
                            .toList());
        }
        return signatures;
    }

    private static McpSchema.CallToolResult call(McpSyncClient client, String call) {
        String[] parts = call.split(" ", 2);
        return client.callTool(McpSchema.CallToolRequest.builder(parts[0])
                .arguments(JsonObject.from(Json.parse(parts[1])))
                .build());
    }

    /** The texts of a result that must be a success, parsed where they are JSON. */
    private static List<Object> values(McpSchema.CallToolResult result) {
        assertWithMessage("%s", result).that(result.isError()).isNotEqualTo(true);
        return result.content().stream()
                .map(block -> ((McpSchema.TextContent) block).text())
                .map(text -> text.matches("(?s)[{\\[\"].*") ? byTenonsRules(Json.parse(text)) : text)
                .toList();
    }

    /** Tenon leaves a null property out, and writes a date or a BigDecimal as a string. */
    private static Object byTenonsRules(Object json) {
        if (json instanceof JsonObject object) {
            object.values().removeIf(Objects::isNull);
            object.values().forEach(SampleIT::byTenonsRules);
            object.computeIfPresent("priceEUR", (name, price) -> price.toString());
            if (object.get("dueDate") instanceof List<?> date) {
                object.put("dueDate", "%d-%02d-%02d".formatted(date.toArray()));
            }
        } else if (json instanceof List<?> items) {
            items.forEach(SampleIT::byTenonsRules);
        }
        return json;
    }
}
