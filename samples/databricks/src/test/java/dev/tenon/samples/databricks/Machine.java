package dev.tenon.samples.databricks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.samples.databricks.fake.FakeWarehouse;
import dev.tenon.samples.databricks.fake.FakeWorkspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Where child processes run: a temporary home, and no variable but those set here, so no real credential is in reach. */
final class Machine {
    static final Path TARGET = Path.of("target").toAbsolutePath();
    static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();

    record Outcome(int exitCode, String output) {}

    private final Path home;
    private final Map<String, String> environment = new HashMap<>();

    Machine(Path home) {
        this.home = home;
        set("HOME", home.toString()).set("PATH", "/usr/bin:/bin");
        jvmOptions(List.of("-XX:TieredStopAtLevel=1", "-Duser.home=" + home));
    }

    /** A developer's computer. */
    static Machine local(Path home, FakeWorkspace workspace) {
        return new Machine(home)
                .set("DATABRICKS_HOST", workspace.url())
                .set("DATABRICKS_TOKEN", FakeWorkspace.TOKEN)
                .set("DATABRICKS_SQL_WAREHOUSE_ID", FakeWarehouse.ID);
    }

    /** An app's container, with what the platform injects. It listens on loopback only. */
    static Machine apps(Path home, FakeWorkspace workspace) {
        return new Machine(home)
                .set("DATABRICKS_HOST", workspace.url())
                .set("DATABRICKS_APP_NAME", "team-tools")
                .set("DATABRICKS_APP_PORT", "0")
                .set("DATABRICKS_CLIENT_ID", FakeWorkspace.CLIENT_ID)
                .set("DATABRICKS_CLIENT_SECRET", FakeWorkspace.CLIENT_SECRET)
                .set("MCP_HOST", "127.0.0.1");
    }

    Machine set(String name, String value) {
        environment.put(name, value);
        return this;
    }

    /** Adds options for every JVM, also for one that a child starts. */
    Machine jvmOptions(List<String> options) {
        environment.merge("JDK_JAVA_OPTIONS", String.join(" ", options), (old, added) -> old + " " + added);
        return this;
    }

    /** Wraps a command, since the MCP SDK's transports can neither clear the environment nor choose the folder. */
    List<String> command(List<String> program) {
        List<String> command = new ArrayList<>(List.of("env", "-i"));
        environment.forEach((name, value) -> command.add(name + "=" + value));
        command.addAll(List.of("/bin/sh", "-c", "cd \"$0\" && exec \"$@\"", home.toString()));
        command.addAll(program);
        return command;
    }

    List<String> server(String... args) {
        return jar("databricks.jar", args);
    }

    List<String> jar(String name, String... args) {
        List<String> program =
                new ArrayList<>(List.of(JAVA, "-jar", TARGET.resolve(name).toString()));
        program.addAll(List.of(args));
        return command(program);
    }

    /** Runs one of the server's commands to its end. The output has both stdout and stderr. */
    Outcome run(String... args) throws IOException, InterruptedException {
        Process process =
                new ProcessBuilder(server(args)).redirectErrorStream(true).start();
        try {
            process.getOutputStream().close();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            return new Outcome(process.waitFor(), output);
        } finally {
            process.destroyForcibly();
        }
    }
}
