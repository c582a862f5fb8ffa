package dev.tenon.tests;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** What {@code --help} and {@code install} make of a server's settings. tests/node has the tests of a whole bundle. */
@EnabledOnOs(OS.LINUX)
class DeclaredSettingsTest {
    private static final String CURSOR = ".cursor/mcp.json";

    private static Path jar;

    @TempDir
    Path home;

    @BeforeAll
    static void build(@TempDir Path folder) throws IOException {
        jar = UserProject.jar(folder, "AppMcp", """
                @McpServer(name = "app") public class App {
                    static final Setting<String> KEY = Setting.text("SHOP_KEY", "The key.").secret();
                    static final Setting<String> PIN = Setting.text("SHOP_PIN", "The PIN.").withDefault("8642").secret();
                    static final Setting<Integer> TIP = Setting.wholeNumber("SHOP_TIP", "In %d or %.", 1, 9).withDefault("5");
                    private static final Setting<String> HIDDEN = Setting.text("SHOP_HIDDEN", "Not declared.");
                    /** Says it. */ @McpTool String say() { return KEY.read(System.getenv()); }
                }""");
    }

    @Test
    void helpListsThemWithoutASecretsDefault() throws IOException {
        String help = UserProject.run(jar, "--help").out().replaceAll("\\s+", " ");

        assertThat(help)
                .endsWith("Environment variables: SHOP_KEY The key. Required. Secret. SHOP_PIN The PIN. Secret."
                        + " SHOP_TIP In %d or %. Default: 5. ");
    }

    @Test
    void installNamesOneThatIsMissingOrMalformed() throws IOException {
        Installer installer = Installer.of(jar, home).env("SHOP_KEY", "hunter2");

        assertThat(installer.run(2, "codex").err()).contains("needs SHOP_KEY, which Codex would not give it");
        assertThat(installer.run(2, "cursor", "--env", "SHOP_TIP=12").err())
                .contains("SHOP_TIP must be a whole number from 1 to 9.");
        assertThat(Files.exists(home.resolve(".codex")) || Files.exists(home.resolve(CURSOR)))
                .isFalse();
    }

    @Test
    void aTypedSecretIsNeitherPrintedNorPutInAProject() throws IOException {
        Installer installer = Installer.of(jar, home);

        assertThat(installer
                        .run(0, "cursor", "--print", "--env", "SHOP_KEY=hunter2")
                        .out())
                .contains("\"SHOP_KEY\": \"<value of SHOP_KEY>\"");
        assertThat(installer
                        .run(2, "cursor", "--project", "--env", "SHOP_KEY=hunter2")
                        .err())
                .contains("must not hold the value of SHOP_KEY");
    }

    @Test
    void aSavedValueCountsAsGiven() throws IOException {
        Installer installer = Installer.of(jar, home);
        installer.run(0, "cursor", "--env", "SHOP_KEY=hunter2");

        installer.run(0, "cursor");

        assertThat(Installer.say(installer.servers(CURSOR).path("app"))).isEqualTo("hunter2");
    }

    @Test
    void bundleRefusesAJarWhoseLibrariesAreElsewhere() throws IOException {
        Child.Outcome outcome = UserProject.run(jar, "bundle", "--out", home + "/app.mcpb");

        assertThat(outcome.err()).contains("names other files in its Class-Path");
        assertThat(outcome.exitCode()).isEqualTo(2);
        assertThat(home.toFile().list()).isEmpty();
    }
}
