package dev.tenon.processor.types;

import static com.google.common.truth.Truth.assertThat;
import static java.util.stream.Collectors.joining;

import dev.tenon.processor.testing.Project;
import dev.tenon.processor.testing.Served;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Servers that would overflow a class file's 64 KB constants and methods, if those held them. */
@Tag("slow")
class SizeLimitsTest {
    private static final String HEADER = "@SuppressWarnings(\"tenon:HostLimit\") @McpServer(name = \"app\"";

    @TempDir
    Path folder;

    @Test
    void longPromptsAndDescriptions() {
        String english = "Plenty of \"text\".\n".repeat(6000).strip();
        String chinese = "矿".repeat(22_000);
        Served server = new Project(folder)
                .source(
                        "App",
                        HEADER + ", prompts = \"prompts\") class App { /** " + chinese + " */ @McpTool void dig() {} }")
                .file("prompts/english.md", english)
                .file("prompts/chinese.md", chinese)
                .javac()
                .serve("AppMcp");

        assertThat(server.prompt("english", Map.of())).isEqualTo(english);
        assertThat(server.prompt("chinese", Map.of())).isEqualTo(chinese);
        assertThat(server.listed("tools", "dig").get("description").asString()).isEqualTo(chinese);
    }

    private Served serve(String compiler, String members) {
        Project project = new Project(folder).source("App", HEADER + ") class App {" + members + "}");
        return (compiler.equals("ecj") ? project.ecj() : project.javac()).serve("AppMcp");
    }

    private static String repeated(int count, String member) {
        return IntStream.range(0, count).mapToObj(member::formatted).collect(joining("\n"));
    }

    @Test
    void twoThousandToolsWithTypesOfTheirOwn() {
        Served server = serve("javac", repeated(2000, """
                record R%d(@Min(%<d) int n, List<String> tags) {}
                /** A. */ @McpTool R%<d tool%<d(R%<d r) { return r; }"""));

        assertThat(server.request("tools/list", Map.of()).at("/result/tools").size())
                .isEqualTo(2000);
        assertThat(server.call("tool1999", "{\"r\": {\"n\": 1999, \"tags\": []}}"))
                .isEqualTo("{\"n\":1999,\"tags\":[]}");
        for (int i = 0; i < 2000; i += 37) {
            assertThat(server.call("tool" + i, "{\"r\": {\"n\": -1, \"tags\": []}}"))
                    .isEqualTo("error: r.n: must be at least " + i + ", got -1");
        }
    }

    @Test
    void twoThousandPromptsAndAsManyResourcesAreEachReached() {
        Served server = serve("javac", repeated(2000, """
                /** A. */ @McpPrompt String prompt%d(String a) { return a + %<d; }
                /** A. */ @McpResource("notes://%<d") static String note%<d() { return "%<d"; }"""));

        for (int i = 0; i < 2000; i++) {
            assertThat(server.prompt("prompt" + i, Map.of("a", "a"))).isEqualTo("a" + i);
            assertThat(server.read("notes://" + i)).isEqualTo(String.valueOf(i));
        }
    }

    /** One more than is served from a single switch. */
    @ParameterizedTest
    @ValueSource(strings = {"javac", "ecj"})
    void everyKindOfMethodWorksFromAnInnerClass(String compiler) {
        Served server = serve(compiler, repeated(101, """
                record Form%d(boolean sure) {}
                /** A. */ @McpTool String ask%<d(McpContext context) { return context.canAsk() ? context.ask("k", "m", Form%<d.class).toString() : "no"; }
                /** A. */ @McpResource("notes://%<d/{id%<d}") String note%<d(String id%<d) { return id%<d; }
                @McpResourceList("notes://%<d/{id%<d}") List<ResourceDefinition> list%<d() { return List.of(); }
                @McpComplete List<String> ids%<d(String id%<d) { return List.of("%<d"); }""") + """
                /** A. */ @McpTool CompletionStage<String> unknown() { return CompletableFuture.completedFuture("later"); }
                /** A. */ @McpTool String callTool() { return "now"; }""");

        assertThat(server.call("ask99", "{}")).isEqualTo("no");
        assertThat(server.call("unknown", "{}")).isEqualTo("later");
        assertThat(server.call("call_tool", "{}")).isEqualTo("now");
        assertThat(server.read("notes://99/a")).isEqualTo("a");
        assertThat(server.request("resources/list", Map.of())
                        .at("/result/resources")
                        .isArray())
                .isTrue();
        Map<String, Object> completion = Map.of(
                "ref", Map.of("type", "ref/resource", "uri", "notes://99/{id99}"),
                "argument", Map.of("name", "id99", "value", ""));
        assertThat(server.request("completion/complete", completion)
                        .at("/result/completion/values/0")
                        .asString())
                .isEqualTo("99");
    }

    @Test
    void aRecordOfTwoHundredComponents() {
        String components = IntStream.range(0, 200)
                .mapToObj(i -> "@Size(max = 9) List<@NotBlank String> c" + i)
                .collect(joining(", "));
        String value = IntStream.range(0, 200)
                .mapToObj(i -> "\"c%d\":[\"%<d\"]".formatted(i))
                .collect(joining(",", "{", "}"));
        Served server = new Project(folder)
                .source(
                        "App",
                        HEADER + ") class App { record Wide(" + components
                                + ") {} /** A. */ @McpTool Wide echo(Wide w) { return w; } }")
                .javac()
                .serve("AppMcp");

        assertThat(server.call("echo", "{\"w\": " + value + "}")).isEqualTo(value);
    }

    @Test
    void aSchemaThatWouldDoubleWithEveryLevelDefinesEachTypeOnce() {
        String records = IntStream.range(0, 60)
                .mapToObj(i -> "record R%d(Optional<R%d> a, Optional<R%<d> b) {}\n".formatted(i, i + 1))
                .collect(joining());
        Served server = new Project(folder)
                .source(
                        "App",
                        HEADER + ") class App {" + records
                                + "record R60() {}\n/** A. */ @McpTool R0 echo(R0 value) { return value; } }")
                .javac()
                .serve("AppMcp");

        assertThat(server.inputSchema("echo").get("$defs").size()).isEqualTo(60);
        assertThat(server.call("echo", "{\"value\": {\"a\": {\"b\": {}}}}")).isEqualTo("{\"a\":{\"b\":{}}}");
    }
}
