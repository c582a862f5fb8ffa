package dev.tenon.processor.libraries;

import static com.google.common.truth.Truth.assertThat;
import static dev.tenon.processor.testing.Served.json;
import static java.util.stream.Collectors.joining;

import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.agent.tool.ToolSpecifications;
import dev.tenon.processor.testing.Project;
import dev.tenon.processor.testing.Served;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Serves classes that were written for Quarkus, LangChain4j and {@code org.mcpjava}. */
class OtherFrameworksTest {
    private static final String QUARKUS = Stream.of(
                    "Tool ToolArg Prompt PromptArg PromptMessage Resource ResourceTemplate ResourceTemplateArg CompleteArg CompleteResourceTemplate ToolResponse TextContent TextResourceContents ToolCallException ToolGuardrails MetaField McpLog Cancellation"
                            .split(" ", -1))
            .map(name -> "import io.quarkiverse.mcp.server." + name + "; ")
            .collect(joining());

    @TempDir
    Path folder;

    @Test
    void quarkusToolsKeepTheirNamesDefaultsAndResults() {
        Served app = new Project(folder).source("App", QUARKUS + """
                @McpServer(name = "app") class App {
                    record Query(String someWords, int fromYear, @NotNull String shelf) {}
                    @Tool(description = "d", annotations = @Tool.Annotations(destructiveHint = false))
                    String findBooks(Query query, @ToolArg(name = "max-hits", defaultValue = "5") int max, @ToolArg(required = false) String sortBy) {
                        return query + " " + max + " " + sortBy;
                    }
                    @Tool(description = "d") io.smallrye.mutiny.Uni<Query> later() { return io.smallrye.mutiny.Uni.createFrom().item(new Query("w", 1, "s")); }
                    @Tool(description = "d") ToolResponse refuse() { return ToolResponse.error("No"); }
                    @Tool(description = "d", structuredContent = true) ToolResponse facts() { return ToolResponse.structuredSuccess(new Query("w", 1, "s")); }
                    @Tool(description = "d") List<TextContent> blocks() { return List.of(new TextContent("a"), new TextContent("b")); }
                    @Tool(description = "d") String fail() { throw new ToolCallException("Try another shelf"); }
                }""").javac().serve("AppMcp");

        assertThat(app.inputSchema("findBooks").at("/properties/query/required"))
                .isEqualTo(json("[\"shelf\"]"));
        assertThat(app.listed("tools", "findBooks").get("annotations")).isEqualTo(json("{\"destructiveHint\":false}"));
        assertThat(app.call("findBooks", "{\"query\":{\"shelf\":\"s\"}}"))
                .isEqualTo("Query[someWords=null, fromYear=0, shelf=s] 5 null");
        assertThat(app.call("findBooks", "{\"query\":{\"shelf\":\"s\"},\"max-hits\":2}"))
                .endsWith(" 2 null");
        assertThat(app.call("later", "{}")).isEqualTo("{\"someWords\":\"w\",\"fromYear\":1,\"shelf\":\"s\"}");
        assertThat(app.call("refuse", "{}")).isEqualTo("error: No");
        assertThat(app.result("facts", "{}").at("/structuredContent/someWords").asString())
                .isEqualTo("w");
        assertThat(app.result("blocks", "{}").at("/content/1/text").asString()).isEqualTo("b");
        assertThat(app.call("fail", "{}")).isEqualTo("error: Try another shelf");
    }

    @Test
    void quarkusPromptsResourcesAndCompletionsAreServed() {
        Served app = new Project(folder).source("App", QUARKUS + """
                @McpServer(name = "app") class App {
                    @Prompt(description = "d") PromptMessage askAbout(@PromptArg(title = "Book", defaultValue = "Emma") String bookTitle) { return PromptMessage.withUserRole(bookTitle); }
                    @Resource(uri = "file:///a", description = "d") TextResourceContents a() { return TextResourceContents.create("file:///a", "A"); }
                    @ResourceTemplate(uriTemplate = "book://{id}", description = "d") String bookById(@ResourceTemplateArg(name = "id") String bookId) { return bookId; }
                    @CompleteResourceTemplate("bookById") List<String> ids(@CompleteArg(name = "id") String typed) { return List.of(typed + "1"); }
                }""").javac().serve("AppMcp");

        assertThat(app.listed("prompts", "askAbout").at("/arguments/0/title").asString())
                .isEqualTo("Book");
        assertThat(app.prompt("askAbout", Map.of())).isEqualTo("Emma");
        assertThat(app.read("file:///a")).isEqualTo("A");
        assertThat(app.read("book://7")).isEqualTo("7");
        assertThat(app.request(
                                "completion/complete",
                                Map.of(
                                        "ref",
                                        Map.of("type", "ref/resource", "uri", "book://{id}"),
                                        "argument",
                                        Map.of("name", "id", "value", "4")))
                        .at("/result/completion/values"))
                .isEqualTo(json("[\"41\"]"));
    }

    @Test
    void whatTenonWouldNotApplyIsReported() {
        new Project(folder)
                .source("App", QUARKUS + """
                @McpServer(name = "app") class App {
                    @Tool(description = "d") void a(McpLog log, Cancellation stop) {}
                    @Tool(description = "d") @ToolGuardrails void b() {}
                    @Tool(description = "d") @MetaField(name = "n", value = "v") void c() {}
                    @dev.langchain4j.agent.tool.Tool("d") void d(@dev.langchain4j.agent.tool.ToolMemoryId String user) {}
                }""")
                .javac()
                .findings()
                .has(
                        "log,",
                        "[ForeignContext] Another framework fills in McpLog log, and Tenon does not. Take a dev.tenon.McpContext instead, and use its log.")
                .has(
                        "stop)",
                        "[ForeignContext] Another framework fills in Cancellation stop, and Tenon does not. Take a dev.tenon.McpContext instead, and use its isCancelled and onCancel.")
                .has(
                        "user)",
                        "[ForeignContext] Another framework fills in String user, and Tenon does not. Take a dev.tenon.McpContext instead, and use its caller and header.")
                .has(
                        "@ToolGuardrails",
                        "[UnsupportedAnnotation] Tenon does not apply @ToolGuardrails, so a caller could get what it keeps back. Move the checks to an Interceptor.")
                .has(
                        "@MetaField",
                        "[IgnoredAnnotation] Tenon does not apply @MetaField. Remove it, or declare the method with Tenon's own annotation. To allow it, add @SuppressWarnings(\"tenon:IgnoredAnnotation\").")
                .andNothingElse();
    }

    @Test
    void aMethodThatOnlyQuarkusWouldGuardDoesNotCompile() {
        new Project(folder)
                .source("App", QUARKUS + """
                import jakarta.annotation.security.*;
                @McpServer(name = "app", include = Closed.class) class App {
                    @Tool(description = "d") @RolesAllowed("admin") void wipe() {}
                    @McpTool(description = "d", scopes = "admin") @Tool @RolesAllowed("admin") void moved() {}
                }
                @DenyAll class Closed { @Resource(uri = "a://b", description = "d") String keys() { return ""; } }""")
                .javac()
                .findings()
                .has(
                        "wipe",
                        "[UnsupportedAnnotation] Tenon does not apply @RolesAllowed, so any caller could use wipe. Declare the method with Tenon's own annotation, and give that scopes.")
                .has(
                        "keys",
                        "[UnsupportedAnnotation] Tenon does not apply @DenyAll, so any caller could use keys. Declare the method with Tenon's own annotation, and give that scopes.")
                .andNothingElse();
    }

    @Test
    void langChain4jToolsAreListedAsLangChain4jListsThem() throws ClassNotFoundException {
        Served app = new Project(folder)
                .flags("-parameters")
                .source("App", """
                import dev.langchain4j.agent.tool.*;
                @McpServer(name = "app") class App {
                    record Place(@dev.langchain4j.model.output.structured.Description("A city") String cityName, @JsonProperty String region) {}
                    @Tool({"Gives the weather.", "In Celsius."})
                    String getWeather(@P("Where") Place somePlace, @P(value = "Days ahead", required = false) Integer daysAhead, Optional<String> unit) { return somePlace + " " + daysAhead; }
                    @Tool(name = "sum", value = "Adds.")
                    int addUp(@P(name = "first", description = "One") int a, @P(value = "Other", defaultValue = "2") int secondOne) { return a + secondOne; }
                }""")
                .javac()
                .serve("AppMcp");

        List<ToolSpecification> theirs = ToolSpecifications.toolSpecificationsFrom(app.load("App"));
        assertThat(theirs).hasSize(2);
        for (ToolSpecification tool : theirs) {
            JsonNode ours = app.listed("tools", tool.name());
            assertThat(ours.get("description").asString()).isEqualTo(tool.description());
            assertThat(ours.at("/inputSchema/properties").propertyNames())
                    .containsExactlyElementsIn(tool.parameters().properties().keySet());
            assertThat(ours.at("/inputSchema/required")
                            .valueStream()
                            .map(JsonNode::asString)
                            .toList())
                    .containsExactlyElementsIn(tool.parameters().required());
        }
        assertThat(app.inputSchema("getWeather")
                        .at("/properties/somePlace/properties/cityName/description")
                        .asString())
                .isEqualTo("A city");
        assertThat(app.call("getWeather", "{\"somePlace\":{\"cityName\":\"Oslo\"}}"))
                .isEqualTo("Place[cityName=Oslo, region=null] null");
        assertThat(app.call("sum", "{\"first\":1}")).isEqualTo("3");
    }

    /** The processor knows these by name only, so declarations of the same names stand in for the library. */
    private Project withMcpJava() {
        return new Project(folder)
                .source(
                        "org.mcpjava.server.tools.Tool",
                        "public @interface Tool { String name() default \"<<element name>>\"; String description(); }")
                .source(
                        "org.mcpjava.server.tools.ToolArg",
                        "public @interface ToolArg { String name() default \"<<element name>>\"; boolean required() default true; String defaultValue() default \"\"; }")
                .source("org.mcpjava.server.tools.ToolResponse", "public interface ToolResponse {}")
                .source(
                        "org.mcpjava.server.resources.ResourceTemplate",
                        "public @interface ResourceTemplate { String uriTemplate(); String description(); }");
    }

    @Test
    void mcpJavaMethodsAreServed() {
        Served app = withMcpJava().source("App", """
                import org.mcpjava.server.tools.*; import org.mcpjava.server.resources.*;
                @McpServer(name = "app") class App {
                    @Tool(name = "<<element name>>", description = "d") String sayHello(@ToolArg(required = false, defaultValue = "") String toWhom) { return "Hello " + toWhom; }
                    @ResourceTemplate(uriTemplate = "a://{someId}", description = "d") String a(String someId) { return someId; }
                }""").javac().serve("AppMcp");

        assertThat(app.call("sayHello", "{}")).isEqualTo("Hello null");
        assertThat(app.read("a://7")).isEqualTo("7");
    }

    @Test
    void aResultThatOnlyItsFrameworkCanMakeDoesNotCompile() {
        withMcpJava()
                .source("App", """
                import org.mcpjava.server.tools.*;
                @McpServer(name = "app") class App { @Tool(description = "d") ToolResponse a() { return null; } }""")
                .javac()
                .findings()
                .has(
                        "a()",
                        "[BadMethod] Only its own framework can make a ToolResponse. Return Tenon's ToolResult or Content.")
                .andNothingElse();
    }
}
