package dev.tenon.tests;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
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
@Tag("slow")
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
        assertThat(Installer.say(entry)).isEqualTo("good day! a=b c copied");
    }

    @Test
    void eightInstallsAtOnceKeepEveryEntry(@TempDir Path home) throws IOException {
        Installer installer = Installer.of(jar, home);
        // A long file takes a while to edit, so the installs overlap.
        String history =
                IntStream.range(0, 50_000).mapToObj(i -> "\"" + i + "\": 0").collect(joining(",\n"));
        installer.write(".claude.json", "{\"mcpServers\": {}, " + history + "}");
        List<String> names = IntStream.range(0, 8).mapToObj(i -> "app" + i).toList();
        List<Child> running = new ArrayList<>();
        for (String name : names) {
            running.add(installer.start("claude-code", "--name", name));
        }

        for (Child child : running) {
            Child.Outcome outcome = child.finish();
            assertWithMessage("%s", outcome.err()).that(outcome.out()).startsWith("Registered");
        }
        assertThat(installer.servers(".claude.json").propertyNames()).containsExactlyElementsIn(names);
        assertThat(home.toFile().list()).asList().containsExactly(".claude.json");
    }

    @ParameterizedTest
    @CsvSource({
        "claude-code, CLAUDE_CONFIG_DIR, .claude.json",
        "codex, CODEX_HOME, config.toml",
        "gemini-cli, GEMINI_CLI_HOME, .gemini/settings.json"
    })
    void aHostsOwnFolderIsHonoured(String host, String variable, String file, @TempDir Path home) throws IOException {
        Installer installer = Installer.of(jar, home).env(variable, home + "/elsewhere");

        installer.run(0, host);

        assertThat(installer.servers("elsewhere/" + file).propertyNames()).containsExactly("app");
        assertThat(home.toFile().list()).asList().containsExactly("elsewhere");
    }

    @ParameterizedTest
    @CsvSource({
        "codex, a b, Codex refuses the name \"a b\"",
        "claude-code, workspace, Claude Code keeps the name \"workspace\" for a server of its own",
        "cursor, '', name cannot be empty"
    })
    void aNameThatTheHostRefusesIsRefused(String host, String name, String why, @TempDir Path home) throws IOException {
        assertThat(Installer.of(jar, home).run(2, host, "--name", name).err()).contains(why);
        assertThat(home.toFile().list()).isEmpty();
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
