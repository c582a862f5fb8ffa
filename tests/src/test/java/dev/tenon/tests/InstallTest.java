package dev.tenon.tests;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.dataformat.toml.TomlMapper;

@EnabledOnOs(OS.LINUX)
class InstallTest {
    private static Path jar;

    @BeforeAll
    static void build(@TempDir Path folder) throws IOException {
        jar = UserProject.jar(folder.resolve("my servers"), "App", """
                @McpServer(name = "app") public class App {
                    @picocli.CommandLine.Option(names = "--loud") boolean loud;
                    @picocli.CommandLine.Option(names = "--word") String word = "hello";
                    /** Says it. */ @McpTool String say() { return word + (loud ? "! " : " ") + System.getenv("KEY") + " " + System.getenv("FROM_SHELL"); }
                    public static void main(String[] args) {
                        App app = new App();
                        AppMcp.builder().app(app).with(dev.tenon.cli.Cli.options(app)).build().run(args);
                    }
                }""");
    }

    @ParameterizedTest
    @CsvSource({
        "claude-code, .claude.json, mcpServers",
        "claude-desktop, .config/Claude/claude_desktop_config.json, mcpServers",
        "cursor, .cursor/mcp.json, mcpServers",
        "VSCode, .config/Code/User/mcp.json, servers",
        "windsurf, .codeium/windsurf/mcp_config.json, mcpServers",
        "codex, .codex/config.toml, mcp_servers",
        "gemini-cli, .gemini/settings.json, mcpServers"
    })
    void theEntryStartsTheServer(String host, String file, String key) throws IOException {
        Path config = jar.resolveSibling("home").resolve(file);

        Child.Outcome outcome = UserProject.run(
                jar,
                "--loud",
                "install",
                host,
                "--plain",
                "--env",
                "KEY=a=b c",
                "--env",
                "FROM_SHELL",
                "--word",
                "good day");

        assertWithMessage(outcome.err()).that(outcome.out()).startsWith("Registered app in " + config);
        JsonNode entry = (file.endsWith(".toml") ? new TomlMapper() : new ObjectMapper())
                .readTree(config)
                .path(key)
                .path("app");
        ProcessBuilder launch = new ProcessBuilder(Stream.concat(
                        Stream.of(entry.path("command")), entry.path("args").valueStream())
                .map(JsonNode::asString)
                .toList());
        launch.directory(new File("/")).environment().clear();
        entry.path("env").forEachEntry((name, value) -> launch.environment().put(name, value.asString()));
        try (Client client = new Client(new Child(launch.start()), Client.HANDSHAKE)) {
            assertThat(client.result("tools/call", "{\"name\": \"say\"}")
                            .at("/content/0/text")
                            .asString())
                    .isEqualTo("good day! a=b c copied");
        }
    }

    @Test
    void printChangesNothingAndAnUnreadableFileGetsTheEntryToPaste() throws IOException {
        Path config = jar.resolveSibling(".mcp.json");
        Child.Outcome printed = UserProject.run(jar, "install", "claude-code", "--project", "--print");
        assertThat(new ObjectMapper()
                        .readTree(printed.out())
                        .at("/mcpServers/app/type")
                        .asString())
                .isEqualTo("stdio");
        assertThat(Files.exists(config)).isFalse();
        assertThat(Files.exists(jar.resolveSibling("home/.cache"))).isFalse();

        Files.writeString(config, "{\n\"mcpServers\": ");
        Child.Outcome refused = UserProject.run(jar, "install", "claude-code", "--project");

        assertThat(refused.err())
                .contains(config + " does not parse at line 2, so it was left as it is. Add this entry yourself:");
        assertThat(new ObjectMapper()
                        .readTree(refused.out())
                        .at("/mcpServers/app/args")
                        .toString())
                .contains(jar.toString());
        assertThat(refused.exitCode()).isEqualTo(1);
        assertThat(Files.readString(config)).isEqualTo("{\n\"mcpServers\": ");
    }

    @Test
    void anUnknownHostListsThoseThereAre() throws IOException {
        Child.Outcome outcome = UserProject.run(jar, "install", "curser");

        assertThat(outcome.err())
                .contains(
                        "Did you mean cursor? The hosts are claude-code, claude-desktop, cursor, vscode, windsurf, codex, gemini-cli.");
        assertThat(outcome.exitCode()).isEqualTo(2);
    }
}
