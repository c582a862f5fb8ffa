package dev.tenon.tests;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** {@code install} registers only an entry that it has seen serve stdio. */
@EnabledOnOs(OS.LINUX)
@Tag("slow")
class InstallHandshakeTest {
    private static final String CURSOR = ".cursor/mcp.json";

    private static Path jar;

    @TempDir
    Path home;

    /** The server prefers HTTP, and the variable MODE makes it awkward in further ways when it is not installing. */
    @BeforeAll
    static void build(@TempDir Path folder) throws IOException {
        jar = UserProject.jar(folder, "App", """
                @McpServer(name = "app") public class App {
                    /** Says it. */ @McpTool String say() { return "hello"; }
                    public static void main(String[] args) throws Exception {
                        String token = System.getenv("DB_TOKEN");
                        switch (List.of(args).contains("install") ? "" : System.getenv().getOrDefault("MODE", "")) {
                            case "flags" -> args = args.length > 0 ? args : new String[] {"--transport", "sse"};
                            case "banner" -> System.out.println("Welcome to app");
                            case "failing" -> throw new IllegalStateException("The database refused " + token);
                            case "needy" -> Objects.requireNonNull(token, "DB_TOKEN is not set");
                            default -> {}
                        }
                        AppMcp.builder().with(dev.tenon.http.Http.settings().streamableHttp().port(0).build()).build().run(args);
                    }
                }""");
    }

    @ParameterizedTest
    @ValueSource(strings = {"MODE=none", "MODE=flags", "MCP_TRANSPORT=sse"})
    void aServerThatChoosesHttpIsRegisteredOnStdio(String variable) throws IOException {
        Installer installer = Installer.of(jar, home);

        installer.run(0, "cursor", "--env", variable);

        assertThat(Installer.say(installer.servers(CURSOR).path("app"))).isEqualTo("hello");
    }

    @Test
    void aBannerBeforeTheAnswerIsPassedOver() throws IOException {
        assertThat(Installer.of(jar, home)
                        .run(0, "cursor", "--env", "MODE=banner")
                        .out())
                .startsWith("Registered app");
    }

    @Test
    void anImageIsRegisteredByItsLauncher(@TempDir Path input) throws IOException {
        Files.copy(jar, input.resolve("app.jar"));
        StringWriter log = new StringWriter();
        String[] options = {
            "--type", "app-image",
            "--name", "My App",
            "--input", input.toString(),
            "--main-jar", "app.jar",
            "--dest", home.toString(),
            "--add-modules", "java.management,java.logging,java.sql",
            "--jlink-options", "--strip-native-commands"
        };
        int exitCode = ToolProvider.findFirst("jpackage")
                .orElseThrow()
                .run(new PrintWriter(log), new PrintWriter(log), options);
        assertWithMessage("%s", log).that(exitCode).isEqualTo(0);
        String launcher = home.resolve("My App/bin/My App").toString();
        Installer installer = new Installer(List.of(launcher), home);
        installer.write(CURSOR, """
                {"mcpServers": {"app": {"command": "java", "args": ["-Xmx1g", "-jar", "old.jar"]}}}""");

        installer.run(0, "cursor");

        JsonNode entry = installer.servers(CURSOR).path("app");
        assertThat(entry.path("command").asString()).isEqualTo(launcher);
        assertThat(Installer.say(entry)).isEqualTo("hello");
    }

    @Test
    void aServerThatFailsToStartIsNotRegisteredAndItsErrorIsShownWithoutSecrets() throws IOException {
        Installer installer = Installer.of(jar, home).env("DB_TOKEN", "hunter2");
        Path config = installer.write(CURSOR, "{}");

        Child.Outcome outcome = installer.run(1, "cursor", "--env", "MODE=failing", "--env", "DB_TOKEN");

        assertThat(outcome.err())
                .contains("The server exited with code 1 before it answered on stdio, so " + config
                        + " was left as it is.");
        assertThat(outcome.err()).contains("IllegalStateException: The database refused <value of DB_TOKEN>");
        assertThat(outcome.out()).isEmpty();
        assertThat(Files.readString(config)).isEqualTo("{}");
    }

    @Test
    void theServerGetsOnlyTheVariablesThatItsHostWouldGiveIt() throws IOException {
        Installer installer = Installer.of(jar, home).env("DB_TOKEN", "hunter2");

        installer.run(0, "claude-code", "--env", "MODE=needy");
        for (String host : List.of("codex", "gemini-cli")) {
            assertThat(installer.run(1, host, "--env", "MODE=needy").err()).contains("DB_TOKEN is not set");
            installer.run(0, host, "--project", "--env", "MODE=needy", "--env", "DB_TOKEN");
        }
    }

    @Test
    void whatTheUserAddedToTheEntryIsTriedToo() throws IOException {
        Installer installer = Installer.of(jar, home);
        String saved = """
                {"mcpServers": {"app": {"command": "java", "args": ["%s", "-jar", "old.jar"], "env": {"MODE": "needy", "DB_TOKEN": "t"}}}}""";

        installer.write(CURSOR, saved.formatted("-Xmx1x"));
        assertThat(installer.run(1, "cursor").err()).contains("Invalid maximum heap size");

        installer.write(CURSOR, saved.formatted("-javaagent:${workspaceFolder}/agent.jar"));
        installer.run(0, "cursor");
        assertThat(installer.servers(CURSOR).at("/app/args/0").asString())
                .isEqualTo("-javaagent:${workspaceFolder}/agent.jar");
    }
}
