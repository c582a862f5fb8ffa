package dev.tenon.processor.libraries;

import static com.google.common.truth.Truth.assertThat;
import static dev.tenon.processor.testing.Served.json;

import dev.tenon.processor.testing.Build;
import dev.tenon.processor.testing.Project;
import dev.tenon.processor.testing.Served;
import dev.tenon.testing.TestClient;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Serves classes that were written for Spring AI. The Spring Boot tests compare the results with Spring AI's own. */
class SpringAiAnnotationsTest {
    private static final String TOOLS = "import org.springframework.ai.tool.annotation.*;\n";

    @TempDir
    Path folder;

    private Build compile(String source) {
        return new Project(folder).source("App", TOOLS + source).javac();
    }

    @Test
    void eachMethodKeepsItsOwnFrameworksNamesAlsoForATypeThatBothUse() throws ClassNotFoundException {
        Served app = compile("""
                @McpServer(name = "app") class App {
                    public record Book(String bookTitle, Object moreFacts) {}
                    record Facts(int pageCount) {}
                    @Tool(description = "Spring's.") Book findBook(Book likeThis) { return new Book(likeThis.bookTitle(), new Facts(3)); }
                    /** Like {@link #findBook}. */ @McpTool Book otherBook(Book likeThis) { return findBook(likeThis); }
                }""").serve("AppMcp");

        assertThat(app.inputSchema("findBook")
                        .at("/properties/likeThis/properties")
                        .propertyNames())
                .containsExactly("bookTitle", "moreFacts");
        assertThat(app.call("findBook", "{\"likeThis\":{\"bookTitle\":\"Emma\",\"moreFacts\":1}}"))
                .isEqualTo("{\"bookTitle\":\"Emma\",\"moreFacts\":{\"pageCount\":3}}");
        assertThat(app.call("other_book", "{\"like_this\":{\"book_title\":\"Emma\",\"more_facts\":1}}"))
                .isEqualTo("{\"book_title\":\"Emma\",\"more_facts\":{\"page_count\":3}}");
        assertThat(app.listed("tools", "other_book").get("description").asString())
                .isEqualTo("Like findBook.");
        try (TestClient client = TestClient.connect(app.server())) {
            assertThat(client.call("findBook", "{\"likeThis\":{\"bookTitle\":\"Emma\",\"moreFacts\":1}}")
                            .as(app.load("App$Book"))
                            .toString())
                    .contains("bookTitle=Emma");
        }
    }

    @Test
    void whatSpringAiTakesForOptionalStaysOptional() {
        Served app = compile("""
                import io.swagger.v3.oas.annotations.media.Schema;
                @McpServer(name = "app") class App {
                    record Filter(
                            @ToolParam(description = "Who wrote it") String author,
                            @ToolParam(required = false) String shelf,
                            @ToolParam(required = false) int minPages,
                            @JsonProperty("in_print") Boolean inPrint,
                            @Schema(requiredMode = Schema.RequiredMode.NOT_REQUIRED, description = "ISO 639") String language) {}
                    @Tool(name = "search", description = "Searches.")
                    String find(
                            Filter filter,
                            @ToolParam(required = false, description = "How many") @Max(5) Integer maxHits,
                            @JsonProperty("other") String sortBy,
                            @ToolParam @JsonProperty("other2") String needed,
                            @ToolParam(required = false) @McpParam(defaultValue = "2") int page) {
                        return filter + " " + maxHits + " " + sortBy + " " + page;
                    }
                }""").serve("AppMcp");

        JsonNode schema = app.inputSchema("search");
        assertThat(schema.get("required")).isEqualTo(json("[\"filter\",\"needed\"]"));
        assertThat(schema.at("/properties/filter/required")).isEqualTo(json("[\"author\"]"));
        assertThat(schema.at("/properties/filter/properties/author/description").asString())
                .isEqualTo("Who wrote it");
        assertThat(schema.at("/properties/filter/properties/language/description")
                        .asString())
                .isEqualTo("ISO 639");
        assertThat(schema.at("/properties/maxHits/description").asString()).startsWith("How many");
        assertThat(app.call("search", "{\"filter\":{\"author\":\"A\"},\"needed\":\"x\",\"sortBy\":\"year\"}"))
                .isEqualTo("Filter[author=A, shelf=null, minPages=0, inPrint=null, language=null] null year 2");
        assertThat(app.call("search", "{\"filter\":{\"author\":\"A\"},\"needed\":\"x\",\"maxHits\":6}"))
                .contains("maxHits: must be at most 5");
    }

    @Test
    void theTextOfAResultIsTheBareValueAndNothingIsASuccess() {
        Served app = compile("""
                @McpServer(name = "app") class App {
                    record Book(int id) {}
                    @Tool(description = "d") List<Book> all() { return List.of(new Book(1)); }
                    @Tool(description = "d") Map<String, Integer> counts() { return Map.of("aB", 1); }
                    @Tool(description = "d") Book none() { return null; }
                    @Tool(description = "d") Optional<List<Book>> empty() { return Optional.empty(); }
                    @Tool(description = "d") Object any() { return null; }
                }""").serve("AppMcp");

        assertThat(app.call("all", "{}")).isEqualTo("[{\"id\":1}]");
        assertThat(app.result("all", "{}").get("structuredContent")).isEqualTo(json("{\"result\":[{\"id\":1}]}"));
        assertThat(app.call("counts", "{}")).isEqualTo("{\"aB\":1}");
        assertThat(Stream.of("none", "empty", "any")
                        .map(tool -> app.call(tool, "{}"))
                        .toList())
                .containsExactly("null", "null", "null");
    }

    @ParameterizedTest
    @ValueSource(strings = {"org.springframework.ai.mcp.annotation", "org.springaicommunity.mcp.annotation"})
    void servesToolsPromptsResourcesAndCompletionsWithTheSdksResults(String annotations) {
        Served app = compile("""
                import %1$s.McpTool; import %1$s.McpPrompt; import %1$s.McpResource; import %1$s.McpComplete; import %1$s.McpArg; import %1$s.McpToolParam;
                import io.modelcontextprotocol.spec.McpSchema;
                @SuppressWarnings("deprecation") @McpServer(name = "app") class App {
                    @McpTool(description = "d", annotations = @McpTool.McpAnnotations(title = "Cover", readOnlyHint = true))
                    McpSchema.CallToolResult showCover(@McpToolParam(required = false) String bookId) {
                        return McpSchema.CallToolResult.builder().addTextContent("of " + bookId)
                                .addContent(new McpSchema.ImageContent(null, "AAEC", "image/png")).isError(true).build();
                    }
                    @McpPrompt(description = "d")
                    McpSchema.GetPromptResult askAbout(@McpArg(name = "book", required = true) String title, String tone) {
                        return new McpSchema.GetPromptResult("d", List.of(
                                new McpSchema.PromptMessage(McpSchema.Role.USER, new McpSchema.TextContent(title + " " + tone))));
                    }
                    @McpPrompt(description = "d") String greet() { return "Hello"; }
                    @McpComplete(prompt = "askAbout") List<String> tones(String tone) { return List.of(tone + "ry"); }
                    @McpResource(uri = "book://{bookId}", description = "d")
                    McpSchema.ReadResourceResult book(String bookId) {
                        return new McpSchema.ReadResourceResult(List.of(new McpSchema.TextResourceContents("book://" + bookId, null, bookId)));
                    }
                    @McpResource(uri = "cover://1", mimeType = "image/png", description = "d") String cover() { return "AAEC"; }
                    @McpResource(uri = "pages://1", description = "d") List<String> pages() { return List.of("a", "b"); }
                }""".formatted(annotations)).serve("AppMcp");

        assertThat(app.listed("tools", "showCover").get("title").asString()).isEqualTo("Cover");
        assertThat(app.listed("tools", "showCover")
                        .at("/annotations/readOnlyHint")
                        .asBoolean())
                .isTrue();
        assertThat(app.result("showCover", "{}").get("content")).isEqualTo(json("""
                [{"type":"text","text":"of null"},{"type":"image","data":"AAEC","mimeType":"image/png"}]"""));
        assertThat(app.call("showCover", "{}")).startsWith("error: ");
        assertThat(app.listed("prompts", "askAbout").get("arguments")).isEqualTo(json("""
                [{"name":"book","required":true},{"name":"tone","required":false}]"""));
        assertThat(app.prompt("askAbout", Map.of("book", "Emma"))).isEqualTo("Emma null");
        assertThat(app.request("prompts/get", Map.of("name", "greet")).at("/result/messages"))
                .isEqualTo(json("""
                [{"role":"assistant","content":{"type":"text","text":"Hello"}}]"""));
        assertThat(app.request(
                                "completion/complete",
                                Map.of(
                                        "ref",
                                        Map.of("type", "ref/prompt", "name", "askAbout"),
                                        "argument",
                                        Map.of("name", "tone", "value", "d")))
                        .at("/result/completion/values"))
                .isEqualTo(json("[\"dry\"]"));
        assertThat(app.request("resources/read", Map.of("uri", "book://7")).at("/result/contents"))
                .isEqualTo(json("""
                [{"uri":"book://7","mimeType":"text/plain","text":"7"}]"""));
        assertThat(app.request("resources/read", Map.of("uri", "cover://1"))
                        .at("/result/contents/0/blob")
                        .asString())
                .isEqualTo("AAEC");
        assertThat(app.request("resources/read", Map.of("uri", "pages://1"))
                        .at("/result/contents/1/text")
                        .asString())
                .isEqualTo("b");
    }

    @Test
    void theAnnotationsCountOnlyInAClassThatAServerIncludesAndYieldToTenonsOwn() {
        Served app = compile("""
                @McpServer(name = "app", include = App.Included.class) class App {
                    /** d */ @McpTool @Tool(name = "forChat") String bothKinds(@ToolParam(required = false) String someText) { return "" + someText; }
                    interface Api { @Tool(description = "d") String sayHello(String toWhom); }
                    static class Included implements Api { public String sayHello(String toWhom) { return toWhom; } }
                }
                class ForChatOnly { @Tool private Runnable unservable() { return null; } }""").serve("AppMcp");

        assertThat(app.request("tools/list", Map.of()).at("/result/tools").findValuesAsString("name"))
                .containsExactly("both_kinds", "sayHello");
        assertThat(app.call("both_kinds", "{}")).isEqualTo("null");
        assertThat(app.call("sayHello", "{\"toWhom\":\"Ada\"}")).isEqualTo("Ada");
    }

    @Test
    void aClassInAJarNeedsOnlyItsParameterNames() throws IOException {
        Path jar = new Project(folder.resolve("library"))
                .processors()
                .flags("-parameters", "-proc:none")
                .source(
                        "lib.Clock",
                        TOOLS
                                + "public class Clock { @Tool(description = \"d\") public String timeIn(String zoneId) { return zoneId; } }")
                .javac()
                .jar();

        Served app = new Project(folder.resolve("app"))
                .library(jar)
                .source("App", "@McpServer(name = \"app\", include = lib.Clock.class) class App {}")
                .javac()
                .serve("AppMcp");

        assertThat(app.call("timeIn", "{\"zoneId\":\"UTC\"}")).isEqualTo("UTC");
    }

    /** As an argument, the principal would be whoever the model says. */
    @Test
    void aControllersPrincipalAndResponseDoNotCompile() {
        compile("""
                import org.springframework.security.core.annotation.AuthenticationPrincipal;
                @McpServer(name = "app") class App {
                    @Tool(description = "d") void pay(@AuthenticationPrincipal(expression = "name") String payer) {}
                    @Tool(description = "d") org.springframework.http.ResponseEntity<String> find() { return null; }
                }""")
                .findings()
                .has(
                        "payer",
                        "[ForeignContext] Another framework fills in String payer, and Tenon does not. Take a dev.tenon.McpContext instead, and use its caller.")
                .has(
                        "find",
                        "[UnsupportedType] find.result: ResponseEntity<String> cannot travel as JSON. A call has no HTTP status or headers, so use the type of its body.")
                .andNothingElse();
    }

    @Test
    void whatWouldFailAtTheCallOrBeLostDoesNotCompile() {
        compile("""
                import org.springframework.ai.chat.model.ToolContext;
                import org.springframework.ai.mcp.annotation.McpProgressToken;
                import org.springframework.ai.mcp.annotation.context.McpSyncRequestContext;
                import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
                @McpServer(name = "app") class App {
                    abstract static class Masking implements org.springframework.ai.tool.execution.ToolCallResultConverter {}
                    @Tool(description = "d") void a(ToolContext chat, McpSyncRequestContext request, @McpProgressToken String token, CallToolRequest raw) {}
                    @Tool(description = "d") void b(@ToolParam(required = false) int days, @Max(3) String text) {}
                    @Tool(description = "d", resultConverter = Masking.class) void c() {}
                    @Tool(name = "files.read") void d() {}
                    @org.springframework.ai.mcp.annotation.McpPrompt(description = "d") String e(Map<String, Object> all) { return ""; }
                }""")
                .findings()
                .has(
                        "chat,",
                        "[ForeignContext] Another framework fills in ToolContext chat, and Tenon does not. Take a dev.tenon.McpContext instead, and use its progress, log, ask and caller.")
                .has(
                        "request,",
                        "[ForeignContext] Another framework fills in McpSyncRequestContext request, and Tenon does not. Take a dev.tenon.McpContext instead, and use its progress, log, ask and caller.")
                .has(
                        "token,",
                        "[ForeignContext] Another framework fills in String token, and Tenon does not. Take a dev.tenon.McpContext instead, and use its progress.")
                .has(
                        "raw)",
                        "[ForeignContext] Another framework fills in CallToolRequest raw, and Tenon does not. Declare each argument that the method reads as a parameter of its own.")
                .has(
                        "all)",
                        "[ForeignContext] Another framework fills in Map<String, Object> all, and Tenon does not. Declare each argument that the method reads as a parameter of its own.")
                .has(
                        "days",
                        "[UnsupportedType] b.days: this int is optional, but has no value when it is left out. Use Integer, or add @McpParam(defaultValue = ...).")
                .has("@Max", "[BadConstraint] b.text: @Max is for numbers, not String. Use @Size for a length.")
                .has(
                        "@Tool",
                        "[UnsupportedAnnotation] Tenon does not apply resultConverter of @Tool, so a caller could get what it keeps back. Return what the converter gives, or map the type with a @ToJson method.")
                .has(
                        "\"files.read\"",
                        "[BadName] Hosts reject the tool name \"files.read\": it must start with a letter and hold only ASCII letters, digits, _ and -. Use name = \"files_read\".")
                .has(
                        "d()",
                        "[MissingDescription] files.read has no description, and that is all a model has to choose by. Write a Javadoc comment, or set description.")
                .andNothingElse();
    }
}
