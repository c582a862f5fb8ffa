package dev.tenon.tests;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.util.stream.Collectors.joining;

import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.annotation.processing.Processor;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Edits a project while a host stays connected to it. */
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@Tag("slow")
class ReloadTest {
    private static final String APP = """
            @dev.tenon.McpServer(name = "app", prompts = "prompts")
            public class App implements AutoCloseable {
                static { System.out.println("noise"); }
                @picocli.CommandLine.Option(names = "--name") String name = "nobody";
                /** Greets. */ @dev.tenon.McpTool String greet() { return "WORD " + name; }
                /** Waits. */ @dev.tenon.McpTool String hold() throws Exception {
                    System.err.println("holding");
                    while (!java.nio.file.Files.exists(java.nio.file.Path.of("released"))) { Thread.sleep(20); }
                    return "WORD " + closed;
                }
                //MORE
                volatile boolean closed;
                @Override public void close() { closed = true; System.err.println("closed WORD"); }
                public static void main(String[] args) {
                    App app = new App();
                    AppMcp.builder().app(() -> app).with(dev.tenon.cli.Cli.options(app)).build().run(args);
                    System.err.println("after run");
                }
            }""";

    @TempDir
    Path project;

    @TempDir
    Path temporary;

    private void save(String word, String more) throws IOException {
        Files.createDirectories(project.resolve("prompts"));
        Files.writeString(
                Files.createDirectories(project.resolve("src/main/java")).resolve("App.java"),
                APP.replace("WORD", word).replace("//MORE", more));
    }

    private Child start(String... args) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Launch.java(),
                "-XX:TieredStopAtLevel=1",
                "-Djava.io.tmpdir=" + temporary,
                "-cp",
                Stream.concat(UserProject.libraries(), Stream.of(project.resolve("lib")))
                        .map(Path::toString)
                        .collect(joining(File.pathSeparator)),
                "dev.tenon.dev.Reload",
                "App"));
        command.addAll(List.of(args));
        return new Child(new ProcessBuilder(command).directory(project.toFile()).start());
    }

    private static void awaitListChanges(Client client) throws IOException {
        List<String> methods = new ArrayList<>();
        while (methods.size() < 3) {
            methods.add(client.read().path("method").asString());
        }
        assertThat(methods)
                .containsExactly(
                        "notifications/tools/list_changed",
                        "notifications/prompts/list_changed",
                        "notifications/resources/list_changed");
    }

    @ParameterizedTest
    @ValueSource(strings = {"2025-11-25", "2026-07-28"})
    void overStdio(String revision) throws Exception {
        save("Hello", "");
        Child child = start("--name", "Ann");
        try (Client client = new Client(child, revision)) {
            if (revision.equals("2026-07-28")) {
                client.start(
                        "subscriptions/listen",
                        "{'notifications': {'toolsListChanged': true, 'promptsListChanged': true, 'resourcesListChanged': true}}");
                assertThat(client.read().path("method").asString())
                        .isEqualTo("notifications/subscriptions/acknowledged");
            }
            assertThat(Client.text(client.call("greet", "{}"))).isEqualTo("Hello Ann");
            int held = client.start("tools/call", "{'name': 'hold'}");
            child.awaitErr("holding");

            save("Hi", "/** New. */ @dev.tenon.McpTool int added() { return 1; }");
            awaitListChanges(client);
            assertThat(Client.text(client.call("greet", "{}"))).isEqualTo("Hi Ann");
            assertThat(Client.text(client.call("added", "{}"))).isEqualTo("1");

            Files.createFile(project.resolve("released"));
            JsonNode answer = client.read();
            assertThat(answer.path("id").asInt()).isEqualTo(held);
            assertWithMessage("a call in flight ends on its own, open, object")
                    .that(Client.text(answer.path("result")))
                    .isEqualTo("Hello false");
            child.awaitErr("closed Hello");

            Files.writeString(project.resolve("prompts/first.md"), "The first prompt.");
            awaitListChanges(client);
            assertThat(client.result("prompts/get", "{'name': 'first'}").toString())
                    .contains("The first prompt.");

            save("Broken", "@dev.tenon.McpTool void undescribed() {}");
            child.awaitErr("Still serving the last good version.");
            assertThat(child.err()).contains("App.java:11: error: [MissingDescription]");
            assertThat(Client.text(client.call("greet", "{}"))).isEqualTo("Hi Ann");

            save("Mended", "");
            awaitListChanges(client);
            assertThat(client.error("tools/call", "{'name': 'added'}")
                            .path("code")
                            .asInt())
                    .isEqualTo(-32602);
            assertThat(Client.text(client.call("greet", "{}"))).isEqualTo("Mended Ann");

            Child.Outcome end = child.finish();
            assertThat(end.exitCode()).isEqualTo(0);
            assertThat(end.err()).contains("closed Mended");
            assertThat(end.err()).doesNotContain("after run");
        }
    }

    @Test
    void aViewAndEachFileThatItLoadsAreWatchedWhereverTheyLie() throws Exception {
        save("Hello", "/** Draws. */ @dev.tenon.McpTool(view = \"web/chart.html\") void chart() {}");
        Path page = Files.createDirectories(project.resolve("web")).resolve("chart.html");
        Files.writeString(page, "<script src=../top.js></script>");
        Files.writeString(project.resolve("top.js"), "first()");
        String view = "{'uri': 'ui://app/chart.html'}";
        Child child = start();
        try (Client client = new Client(child, "2025-11-25")) {
            assertThat(client.result("resources/read", view).toString()).contains("first()");

            Files.writeString(project.resolve("top.js"), "second()");
            awaitListChanges(client);
            assertThat(client.result("resources/read", view).toString()).contains("second()");

            Files.writeString(page, "<link rel=stylesheet href=chart.css>");
            child.awaitErr("Still serving the last good version.");
            assertThat(child.err()).contains("[BadView] web/chart.html:1 loads chart.css");

            Files.writeString(page.resolveSibling("chart.css"), ".third {}");
            awaitListChanges(client);
            assertThat(client.result("resources/read", view).toString()).contains(".third {}");
        }
    }

    @Test
    void skillsAreWatchedInAFolderOfAnyNameAlsoAfterABrokenStart() throws Exception {
        save("Hello", "");
        Path app = project.resolve("src/main/java/App.java");
        Files.writeString(app, Files.readString(app).replace("prompts = \"prompts\"", "skills = \"know-how\""));
        Path skill = Files.createDirectories(project.resolve("know-how/rota")).resolve("SKILL.md");
        String text = "---\nname: rota\ndescription: Plans a week.\n---\nPlan.";
        Files.writeString(skill, "No front matter.");
        Child child = start();
        child.awaitErr("Nothing is served yet.");
        Files.writeString(skill, text);
        try (Client client = new Client(child, "2026-07-28")) {
            client.start(
                    "subscriptions/listen",
                    "{'notifications': {'toolsListChanged': true, 'promptsListChanged': true, 'resourcesListChanged': true}}");
            client.read();
            JsonNode first = client.result("skills/list", "{}").at("/skills/0");
            assertThat(first.at("/frontmatter/description").asString()).isEqualTo("Plans a week.");

            Files.writeString(skill, text + " Then rest.");
            awaitListChanges(client);
            assertThat(client.result("resources/read", "{'uri': 'skill://rota/SKILL.md'}")
                            .at("/contents/0/text")
                            .asString())
                    .isEqualTo(text + " Then rest.");
            assertThat(client.result("skills/list", "{}").at("/skills/0/resources/0/digest"))
                    .isNotEqualTo(first.at("/resources/0/digest"));
        }
    }

    @Test
    void anOptionThatNoLongerFitsDoesNotEndTheWatch() throws Exception {
        save("Hello", "@picocli.CommandLine.Option(names = \"--size\") String size;");
        try (Client client = new Client(start("--size", "large"), Client.HANDSHAKE)) {
            save("Unfit", "@picocli.CommandLine.Option(names = \"--size\") int size;");
            client.child.awaitErr("'large' is not an int");
            assertThat(Client.text(client.call("greet", "{}"))).isEqualTo("Hello nobody");

            save("Mended", "");
            awaitListChanges(client);
            assertThat(Client.text(client.call("greet", "{}"))).isEqualTo("Mended nobody");
        }
    }

    @Test
    void aStopDuringACompilationLeavesNoFiles() throws Exception {
        save("Hello", "");
        Files.writeString(
                Files.createDirectories(project.resolve("lib/META-INF/services"))
                        .resolve(Processor.class.getName()),
                LateProcessor.class.getName());
        try (Child child = start()) {
            child.awaitErr("compiling");
            assertThat(temporary.toFile().list()).isNotEmpty();

            child.terminate();
            child.exitCode();

            assertThat(temporary.toFile().list()).isEmpty();
        }
    }

    @Test
    void overHttpAfterABrokenStart() throws Exception {
        save("Hello", "not Java");
        try (Child child = start("--transport", "streamable-http", "--port", "0")) {
            child.awaitErr("Nothing is served yet.");
            save("Hello", "");
            child.awaitErr("/mcp");
            String url = Pattern.compile("http://127.0.0.1:\\d+")
                    .matcher(child.err())
                    .results()
                    .findFirst()
                    .orElseThrow()
                    .group();
            BlockingQueue<List<McpSchema.Tool>> lists = new LinkedBlockingQueue<>();
            try (McpSyncClient client = McpClient.sync(
                            HttpClientStreamableHttpTransport.builder(url).build())
                    .requestTimeout(Duration.ofMinutes(1))
                    .toolsChangeConsumer(lists::add)
                    .build()) {
                assertWithMessage("prompts, of which there are none yet")
                        .that(client.initialize().capabilities().prompts().listChanged())
                        .isTrue();
                assertThat(client.listTools().tools()).hasSize(2);

                save("Hi", "/** New. */ @dev.tenon.McpTool int added() { return 1; }");

                assertThat(lists.take().stream().map(McpSchema.Tool::name).toList())
                        .contains("added");
                assertThat(client.callTool(McpSchema.CallToolRequest.builder("greet")
                                        .build())
                                .content()
                                .toString())
                        .contains("Hi nobody");
            }
        }
    }

    @Test
    void aTaskOutlivesItsBuild() throws Exception {
        save("Hello", "");
        Child child = start();
        try (Client client = new Client(child, Client.MODERN, "{extensions:{'io.modelcontextprotocol/tasks':{}}}")) {
            assertThat(Client.text(client.call("greet", "{}"))).isEqualTo("Hello nobody");
            save(
                    "Hi",
                    "/** Slow. */ @dev.tenon.McpTool(task = true) String slow() throws Exception { return hold(); }");
            child.awaitErr("Reloaded in");
            String task = "{taskId:'" + client.call("slow", "{}").path("taskId").asString() + "'}";
            child.awaitErr("holding");

            save("Later", "");
            while (!Client.text(client.call("greet", "{}")).startsWith("Later")) {
                Thread.sleep(50);
            }
            Files.createFile(project.resolve("released"));
            child.awaitErr("closed Hi");
            assertThat(Client.text(client.result("tasks/get", task).path("result")))
                    .isEqualTo("Hi false");
        }
    }
}
