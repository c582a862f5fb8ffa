package dev.tenon.tests;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.tenon.tests.Client.json;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The compiler, the processor and the server all have {@link OldJackson}'s annotations. */
@Tag("slow")
class OldJacksonTest {
    private static final String RAISE = "Raise com.fasterxml.jackson.core:jackson-annotations to 2.21 or later.";
    private static final String GREET = """
            public record Greeting(String text) {}
            /** Greets. */ @McpTool public Greeting greet(String name) { return new Greeting(name); }
            """;
    private static final String JACKSON_ROAD = """
            public record Name(String first) {}
            public record Person(@JsonUnwrapped Name name, int yearOfBirth) {}
            /** Ages. */ @McpTool public Person age(Person person) { return new Person(person.name(), person.yearOfBirth() - 1); }
            """;

    @TempDir
    Path folder;

    private final List<String> classPath = new ArrayList<>(
            OldJackson.classPath().filter(entry -> !entry.contains("logback-")).toList());

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void installsAndChecksItsContract(boolean jackson2) throws IOException {
        if (jackson2) {
            addJackson2();
        }
        compileCleanly(GREET);
        classPath.replaceAll(this::asJar);
        Path codex = Files.createDirectories(folder.resolve(".codex")).resolve("config.toml");
        Files.writeString(codex, "limit = inf # mine\nsince = 2020-01-01\n");

        assertThat(json(run("AppMcp", "install", "cursor", "--print", "--plain"))
                        .at("/mcpServers/app/command")
                        .asString())
                .contains("java");
        assertThat(run("AppMcp", "install", "codex", "--env", "A=\"é😀\\")).startsWith("Registered app");
        assertThat(Files.readString(codex)).startsWith("limit = inf # mine\nsince = 2020-01-01\n");
        assertThat(Files.readString(codex)).contains("A = \"\\\"é😀\\\\\"");
        assertThat(Files.readString(codex)).contains("/tenon/launch-");

        Files.writeString(folder.resolve("saved.json"), run("AppMcp", "contract"));
        assertThat(run("AppMcp", "contract", "--check", "saved.json")).startsWith("No change");
        Files.writeString(
                folder.resolve("saved.json"), run("AppMcp", "contract").replace("\"text\"", "\"words\""));
        assertThat(java("AppMcp", "contract", "--check", "saved.json").out())
                .contains("tool greet: result field words is gone");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theStandInsArchiveHasJacksonOnlyIfATypeNeedsIt(boolean needed) throws IOException {
        addJackson2();
        compileCleanly(needed ? JACKSON_ROAD : GREET);
        classPath.replaceAll(this::asJar);

        // With this variable the entry starts the JVM directly, and its archive is trained on a stand-in.
        run("AppMcp", "install", "cursor", "--env", "DYLD_UNUSED=1");

        try (Stream<Path> files = Files.walk(folder)) {
            Path archive = files.filter(file -> file.toString().endsWith(".jsa"))
                    .findFirst()
                    .orElseThrow();
            assertThat(Files.readString(archive, ISO_8859_1).contains("BeanSerializerFactory"))
                    .isEqualTo(needed);
        }
    }

    @Test
    void readsAndWritesTheRarerRecordsOfTheSdk() throws IOException {
        compileCleanly(GREET);
        String call = "{name:'greet',arguments:{name:'Ada'},_meta:{'io.modelcontextprotocol/clientInfo':%s}}";

        try (Client client = new Client(start("AppMcp"), Client.MODERN)) {
            assertThat(Client.text(client.result("tools/call", call.formatted("{name:'c',icons:[{src:'data:,'}]}"))))
                    .isEqualTo("{\"text\":\"Ada\"}");
            assertThat(client.error("tools/call", call.formatted("[]"))
                            .get("code")
                            .asInt())
                    .isEqualTo(-32602);
            assertThat(client.result("server/discover", "{inputResponses:{}}")
                            .get("cacheScope")
                            .asString())
                    .isEqualTo("private");
            client.send(
                    "{jsonrpc:'2.0',id:'x',method:'tools/list',params:{_meta:{'io.modelcontextprotocol/protocolVersion':'1'}}}");
            assertThat(client.read().at("/error/data/requested").asString()).isEqualTo("1");
        }
    }

    @Test
    void theTestKitNeedsNoMapperButToReadAnObject() throws IOException {
        compileCleanly(GREET + """
                public record Sure(boolean yes) {}
                /** Asks. */ @McpTool public String ask(McpContext context) {
                    return context.ask("sure", "Sure?", Sure.class) + " " + context.sample("well", "Well?", 5);
                }
                public static void main(String[] args) {
                    for (Revision revision : List.of(Revision.V2025_11_25, Revision.V2026_07_28)) {
                        try (TestClient client = TestClient.builder().revision(revision).connect(AppMcp.builder().build())) {
                            System.out.println(client.call("greet", Map.of("name", "Ada")).json().get("text").asString());
                            System.out.println(client.willAccept(Map.of("yes", true)).willSample("Fine").call("ask").text());
                            System.out.println(client.call("greet"));
                            client.call("greet", Map.of("name", "Ada")).as(Greeting.class);
                        } catch (IllegalStateException e) {
                            System.out.println(e.getMessage());
                        }
                    }
                }
                """);

        List<String> lines = run("App").lines().toList();

        assertThat(lines).hasSize(8);
        for (List<String> each : List.of(lines.subList(0, 4), lines.subList(4, 8))) {
            assertThat(each.get(0)).isEqualTo("Ada");
            assertThat(each.get(1)).containsMatch("Sure\\[yes=true].* Fine");
            assertThat(each.get(2)).contains("\"isError\":true");
            assertThat(each.get(3)).contains("jackson-annotations 2.21 or later");
        }
    }

    @Test
    void jackson2DoesTheWorkOfJackson3() throws IOException {
        addJackson2();
        compileCleanly(JACKSON_ROAD + """
                @com.fasterxml.jackson.databind.annotation.JsonNaming(
                        com.fasterxml.jackson.databind.PropertyNamingStrategies.KebabCaseStrategy.class)
                public record Day(LocalDate firstDay) {}
                /** Mixes. */ @McpTool public Map<String, Object> mix(Day day) { return Map.of("day", day); }
                public static void main(String[] args) {
                    try (TestClient client = TestClient.connect(AppMcp.builder().build())) {
                        Reply aged = client.call("age", Map.of("person", new Person(new Name("Ada"), 1816)));
                        System.out.println(aged.text());
                        System.out.println(aged.as(Person.class));
                        System.out.println(client.call("mix", Map.of("day", Map.of("first-day", "2020-01-02"))).text());
                    }
                }
                """);

        assertThat(run("App").lines().toList())
                .containsExactly(
                        "{\"first\":\"Ada\",\"year_of_birth\":1815}",
                        "Person[name=Name[first=Ada], yearOfBirth=1815]",
                        "{\"result\":{\"day\":{\"first-day\":\"2020-01-02\"}}}")
                .inOrder();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ".mapper(new com.fasterxml.jackson.databind.ObjectMapper())"})
    void jackson2DoesNotTakeANodeOfJackson3ForABean(String ownMapper) throws IOException {
        addJackson2();
        compileCleanly("""
                public record Name(String first) {}
                public record Card(
                        @JsonUnwrapped Name name,
                        tools.jackson.databind.JsonNode any,
                        tools.jackson.databind.node.ObjectNode object) {}
                /** Echoes. */ @McpTool public Card echo(Card card) { return card; }
                public static void main(String[] args) {
                    try (TestClient client = TestClient.connect(AppMcp.builder()%s.build())) {
                        Reply reply = client.call("echo", args[0]);
                        System.out.println(reply.text());
                        System.out.println(reply.as(Card.class).object().at("/b/c").asInt());
                    }
                }
                """.formatted(ownMapper));
        String card = "{\"first\":\"Ada\",\"any\":[\"a\",true],\"object\":{\"b\":{\"c\":7}}}";

        assertThat(run("App", "{\"card\":" + card + "}").lines().toList())
                .containsExactly(card, "7")
                .inOrder();
    }

    @Test
    void aTypeThatNeedsJacksonDoesNotCompileWithoutOne() throws IOException {
        Child.Outcome outcome = compile(JACKSON_ROAD);

        assertThat(outcome.exitCode()).isEqualTo(1);
        assertThat(outcome.err()).contains("error: [VersionMismatch]");
        assertThat(outcome.err()).contains(RAISE);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Map<String, Object>  | a record or bean as an Object
            Optional<List<Tree>> | a subclass of Leaf
            """)
    void aResultThatMayNeedJacksonGetsOneWarning(String type, String value) throws IOException {
        Child.Outcome outcome = compile("""
                public record Tree(List<Tree> branches, Leaf leaf) {}
                public static class Leaf { public int size; }
                /** Finds. */ @McpTool public %1$s find() { return null; }
                /** Finds too. */ @McpTool public %1$s search() { return null; }
                """.formatted(type));

        assertThat(outcome.exitCode()).isEqualTo(0);
        assertThat(outcome.err())
                .contains("warning: [JacksonUnavailable] The result of find may hold " + value
                        + ", which only Jackson can write. That call would fail, as Jackson 3 cannot run beside this"
                        + " jackson-annotations. " + RAISE);
        assertThat(outcome.err()).contains("1 warning");
    }

    @Test
    void inputsFinalBeansAndNodesNeedNoJackson() throws IOException {
        compileCleanly("""
                public static class Query { public Map<String, Object> filter; }
                public static final class Found { public tools.jackson.databind.JsonNode node; public int filters; }
                /** Finds. */ @McpTool public Found find(Query query, tools.jackson.databind.JsonNode node) {
                    Found found = new Found();
                    found.node = node;
                    found.filters = query.filter.size();
                    return found;
                }
                """);

        assertThat(json(run("AppMcp", "call", "find", "query={\"filter\":{\"a\":[1]}}", "node={\"b\":[true]}")))
                .isEqualTo(json("{node:{b:[true]},filters:1}"));
    }

    private void addJackson2() {
        classPath.addAll(List.of(OldJackson.jar("core"), OldJackson.jar("databind")));
    }

    /** The JVM writes a class-data archive only from jars. */
    private String asJar(String entry) {
        if (!Files.isDirectory(Path.of(entry))) {
            return entry;
        }
        String jar = folder.resolve(classPath.indexOf(entry) + ".jar").toString();
        assertThat(ToolProvider.findFirst("jar").orElseThrow().run(System.out, System.err, "cf", jar, "-C", entry, "."))
                .isEqualTo(0);
        return jar;
    }

    private void compileCleanly(String members) throws IOException {
        Child.Outcome outcome = compile(members);
        assertThat(outcome.err()).isEmpty();
        assertThat(outcome.exitCode()).isEqualTo(0);
    }

    private Child.Outcome compile(String members) throws IOException {
        Files.writeString(folder.resolve("App.java"), """
                import com.fasterxml.jackson.annotation.*; import dev.tenon.*; import dev.tenon.testing.*;
                import java.time.*; import java.util.*;
                @McpServer(name = "app") public class App {
                """ + members + "}");
        classPath.add(Files.createDirectory(folder.resolve("classes")).toString());
        return java(
                "com.sun.tools.javac.Main",
                "-processor",
                "dev.tenon.processor.McpProcessor",
                "-d",
                "classes",
                "App.java");
    }

    private String run(String... arguments) throws IOException {
        Child.Outcome outcome = java(arguments);
        assertWithMessage("%s", outcome.err()).that(outcome.exitCode()).isEqualTo(0);
        return outcome.out();
    }

    private Child.Outcome java(String... arguments) throws IOException {
        try (Child child = start(arguments)) {
            return child.finish();
        }
    }

    private Child start(String... arguments) throws IOException {
        List<String> command = new ArrayList<>(
                List.of(Launch.java(), "-XX:TieredStopAtLevel=1", "-cp", String.join(File.pathSeparator, classPath)));
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
        builder.environment().keySet().retainAll(Set.of("PATH", "SystemRoot"));
        builder.environment()
                .putAll(Map.of("HOME", folder.toString(), "USERPROFILE", folder.toString(), "LC_ALL", "C.UTF-8"));
        return new Child(builder.start());
    }
}
