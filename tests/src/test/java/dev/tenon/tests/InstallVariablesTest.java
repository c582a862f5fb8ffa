package dev.tenon.tests;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** What {@code install} does with secrets, and with text that a host would replace. tests/hosts tries the live hosts. */
@EnabledOnOs(OS.LINUX)
@Tag("slow")
class InstallVariablesTest {
    private static final String SECRET = "hunter2";

    private static Path jar;

    private Path home;
    private Installer installer;

    @BeforeAll
    static void build(@TempDir Path folder) throws IOException {
        jar = UserProject.jar(folder, "AppMcp", """
                @McpServer(name = "app") public class App {
                    /** Says it. */ @McpTool String say() { return System.getenv("KEY"); }
                }""");
    }

    @BeforeEach
    void makeHome(@TempDir Path folder) {
        home = folder;
        installer = Installer.of(jar, home).env("KEY", SECRET);
    }

    private Path write(String file, String text, String permissions) throws IOException {
        return Files.setPosixFilePermissions(installer.write(file, text), PosixFilePermissions.fromString(permissions));
    }

    private static String permissions(Path file) throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(file));
    }

    @Test
    void noPrintedEntryHasTheSecret() throws IOException {
        write(".claude.json", "{", "rw-------");

        for (Child.Outcome outcome : List.of(
                installer.run(0, "claude-code", "--env", "KEY", "--print"),
                installer.run(1, "claude-code", "--env", "KEY"))) {
            assertThat(outcome.out()).contains("\"KEY\": \"<value of KEY>\"");
            assertThat(outcome.out() + outcome.err()).doesNotContain(SECRET);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "claude-code, .mcp.json, /env/KEY, ${KEY}",
        "cursor, .cursor/mcp.json, /env/KEY, ${env:KEY}",
        "vscode, .vscode/mcp.json, /env/KEY, ${env:KEY}",
        "codex, .codex/config.toml, /env_vars/0, KEY",
        "gemini-cli, .gemini/settings.json, /env/KEY, ${KEY}"
    })
    void aProjectsFileOnlyRefersToTheSecret(String host, String file, String where, String reference)
            throws IOException {
        Child.Outcome outcome = installer.run(0, host, "--project", "--env", "KEY");

        assertThat(installer.servers(file).at("/app" + where).asString()).isEqualTo(reference);
        assertThat(Files.readString(home.resolve(file)) + outcome.out() + outcome.err())
                .doesNotContain(SECRET);
        assertThat(outcome.err()).contains("it only refers to KEY, which must be set where");
    }

    @Test
    void aFileThatOthersCanReadOnlyRefersToTheSecretAndLosesAnOldValue() throws IOException {
        Path config = write(".codex/config.toml", """
                [mcp_servers.app]
                env_vars = ["MINE"]
                [mcp_servers.app.env]
                KEY = "old"
                OTHER = "1"
                """, "rw-r-----");

        installer.run(0, "codex", "--env", "KEY");

        JsonNode entry = installer.servers(".codex/config.toml").path("app");
        assertThat(entry.path("env_vars")).isEqualTo(Client.json("['MINE', 'KEY']"));
        assertThat(entry.path("env")).isEqualTo(Client.json("{OTHER: '1'}"));
        assertThat(permissions(config)).isEqualTo("rw-r-----");
        assertThat(installer.run(0, "codex", "--env", "KEY").out()).contains("already registered");
    }

    @Test
    void withoutReferencesTheFileBecomesPrivate() throws IOException {
        String file = ".config/Claude/claude_desktop_config.json";
        Path config = write(file, "{}", "rw-r--r--");

        assertThat(installer.run(0, "claude-desktop", "--env", "KEY").err()).contains("now only you can read it");

        assertThat(permissions(config)).isEqualTo("rw-------");
        assertThat(Installer.say(installer.servers(file).path("app"))).isEqualTo(SECRET);
    }

    @ParameterizedTest
    @CsvSource({"gemini-cli, pa$word1", "vscode, pa$$word1"})
    void aSecretThatAReferenceWouldChangeIsRefusedForAProject(String host, String value) throws IOException {
        String err = installer
                .env("KEY", value)
                .run(2, host, "--project", "--env", "KEY")
                .err();

        assertThat(err).contains("would change that value if the file referred to it");
        assertThat(err).doesNotContain("word1");
        assertThat(home.toFile().list()).isEmpty();
    }

    @Test
    void aValueOrPathThatTheHostWouldChangeIsRefused() throws IOException {
        Path moved = Files.copy(jar, home.resolve("${HOME}.jar"));

        assertThat(installer.run(2, "claude-code", "--env", "P=a${HOME}").err())
                .contains("Claude Code would take part of the value of P for a variable");
        assertThat(Installer.of(moved, home).run(2, "vscode").err())
                .contains("VS Code would take part of " + moved + " for a variable");
        assertThat(installer.run(2, "gemini-cli", "--env", "ENV=prod").err())
                .contains("Gemini CLI does not let an entry set ENV.");
        assertThat(home.toFile().list()).hasLength(1);
    }

    @Test
    void aSecretThatTheLocaleCannotDecodeIsRefused() throws IOException {
        List<String> withLatin1Key = List.of(
                "/bin/sh", "-c", "KEY=$(printf 'caf\\351') exec \"$@\"", "sh", Launch.java(), "-jar", jar.toString());

        assertThat(new Installer(withLatin1Key, home)
                        .run(2, "cursor", "--env", "KEY")
                        .err())
                .contains("KEY has characters that the locale cannot decode");
    }
}
