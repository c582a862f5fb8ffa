package dev.tenon.samples.bench;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What {@code install} writes, on a jar packaged as a user's is. The client fails on any line that is no message. */
@EnabledOnOs(OS.LINUX)
@Tag("slow")
class TunedLaunchIT {
    private static final String ARCHIVED = "dev.tenon.spi.handler.ToolResults source: shared objects file";
    private static final String STDIO = "--transport=stdio";
    private static final Path SAMPLE = Path.of(System.getProperty("sample.jar"));

    /** Notes each of its initializers that runs. The JVM initializes such an interface when it archives its lambda. */
    private static final String MAIN = """
            import java.nio.file.*;
            public class Main {
                interface Task { Object NOTED = note("interface"); void run(); default void other() {} }
                static { note("%s"); }
                static Object note(String text) {
                    try {
                        return Files.writeString(Path.of("%s"), text + " ", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
                    } catch (java.io.IOException e) { throw new IllegalStateException(e); }
                }
                public static void main(String[] args) {
                    Task serve = () -> dev.tenon.samples.bench.BenchMcp.main(args);
                    serve.run();
                }
            }""";

    @TempDir
    static Path folder;

    private static Path home;
    private static Installed shared;

    @BeforeAll
    static void install() throws Exception {
        home = folder.resolve("my home");
        shared = Installed.of(Field.JAVA, SAMPLE, home);
    }

    /** Checks the answers, kills the server and waits for any training. Returns the loaded classes, with their sources. */
    private static String serve(Installed installed, Map<String, String> variables) throws Exception {
        Path log = folder.resolve("classes.log");
        List<String> logged = new ArrayList<>(installed.command());
        logged.add(logged.indexOf("-jar"), "-Xlog:class+load:file=" + log + "::filecount=0");
        // The server leads a process group of its own, all of which is killed.
        logged.add(0, "setsid");
        ProcessBuilder builder = new ProcessBuilder(logged).redirectError(Redirect.DISCARD);
        builder.environment().putAll(variables);
        try (Child server = new Child(builder)) {
            Answers.requireRight("Tenon", new StdioClient(server, Revision.HANDSHAKE)::attempt);
            Child.run(new ProcessBuilder("/bin/sh", "-c", "kill -9 -" + server.process.pid()));
        }
        installed.awaitTraining();
        return Files.readString(log);
    }

    private static String serve(Installed installed) throws Exception {
        return serve(installed, Map.of());
    }

    /** Writes the jar in place, with its libraries in another. Each version has the same size and date. */
    private static Path build(Path project, String version) throws IOException {
        String notes = project.resolve("notes").toString();
        Path source = Files.writeString(project.resolve("Main.java"), MAIN.formatted(version, notes));
        Path manifest = Files.writeString(project.resolve("manifest"), "Main-Class: Main\nClass-Path: library.jar\n");
        run("javac", "-proc:none", "-cp", SAMPLE.toString(), "-d", project + "/classes", source.toString());
        run("jar", "cf0m", project + "/built.jar", manifest.toString(), "-C", project + "/classes", ".");
        Path jar = Files.write(project.resolve("server.jar"), Files.readAllBytes(project.resolve("built.jar")));
        return Files.setLastModifiedTime(jar, FileTime.fromMillis(1_000_000_000_000L));
    }

    private static void run(String tool, String... arguments) {
        assertThat(ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, arguments))
                .isEqualTo(0);
    }

    @ParameterizedTest
    @MethodSource("dev.tenon.samples.bench.Field#javas")
    void itLearnsFromSessionsRunsNoneOfTheirCodeAndFollowsARebuild(String java, @TempDir Path project)
            throws Exception {
        Path library = Files.copy(SAMPLE, project.resolve("library.jar"));
        Path notes = project.resolve("notes");
        Installed installed = Installed.of(java, build(project, "first"), project);
        assertThat(serve(installed)).contains("Main source: shared objects file");
        assertWithMessage("install, its trial and one session")
                .that(Files.readString(notes))
                .isEqualTo("first interface ".repeat(3));

        Files.delete(notes);
        build(project, "later");
        assertThat(serve(installed)).doesNotContain(ARCHIVED);
        String classes = serve(installed);
        assertThat(classes).contains(ARCHIVED);
        assertThat(classes).contains("bench.Bench source: shared objects file");
        assertThat(classes).doesNotContain("picocli");
        assertThat(Files.readString(notes)).isEqualTo("later interface ".repeat(2));

        Files.setLastModifiedTime(library, Files.getLastModifiedTime(library));
        assertWithMessage("a changed library").that(serve(installed)).doesNotContain(ARCHIVED);
    }

    @Test
    void anArchiveThatWasCutShortOrDeletedIsDoneWithoutAndMadeAgain() throws Exception {
        Path archive = shared.cache().resolve("archive.jsa");
        try (RandomAccessFile file = new RandomAccessFile(archive.toFile(), "rw")) {
            file.setLength(file.length() / 2);
        }
        assertThat(serve(shared)).doesNotContain(ARCHIVED);
        assertThat(serve(shared)).contains(ARCHIVED);

        Files.move(home.resolve(".cache"), folder.resolve("deleted"));
        Path obstacle = Files.createFile(home.resolve(".cache"));
        assertWithMessage("no cache can be made").that(serve(shared)).doesNotContain(ARCHIVED);
        Files.delete(obstacle);
        assertThat(serve(shared)).doesNotContain(ARCHIVED);
        assertThat(serve(shared)).contains(ARCHIVED);
        assertThat(shared.cache().toFile().list())
                .asList()
                .containsExactly("archive.jsa", "classes.txt", "libraries", "stamp.txt", "training.lock");
    }

    @Test
    void aTrainingThatFailsIsNotRepeated(@TempDir Path otherHome) throws Exception {
        // The JVM writes no archive to a path with a colon.
        Installed installed = Installed.of(Field.JAVA, SAMPLE, otherHome.resolve("a:b"));

        // This fails unless a session soon ends without a training.
        installed.learn(Map.of(), server -> new StdioClient(server, Revision.HANDSHAKE).call(Work.ECHO));

        assertThat(Files.exists(installed.cache().resolve("archive.jsa"))).isFalse();
    }

    @Test
    void theHostsEnvironmentMayNameAnotherCollector() throws Exception {
        assertThat(serve(shared, Map.of("JAVA_TOOL_OPTIONS", "-Da=b -XX:+UseParallelGC")))
                .doesNotContain(ARCHIVED);
    }

    @Test
    void theHeapGrowsForALargeCallWhileTheTrainerWaitsWithoutSecretsOrStreams() throws Exception {
        ProcessBuilder builder = new ProcessBuilder(shared.command());
        builder.environment().put("API_KEY", "made-up");
        try (Child server = new Child(builder)) {
            String reply = new StdioClient(server, Revision.HANDSHAKE).attempt(Work.echo("x".repeat(15_000_000)));

            assertThat(reply.length()).isGreaterThan(15_000_000);
            Path trainer = Path.of("/proc/" + shared.trainers().get(0).pid());
            assertThat(Files.readString(trainer.resolve("environ"), ISO_8859_1)).doesNotContain("made-up");
            assertThat(Files.readSymbolicLink(trainer.resolve("fd/0")).toString())
                    .contains(".running");
            assertThat(Files.readSymbolicLink(trainer.resolve("fd/1")).toString())
                    .isEqualTo("/dev/null");
            assertThat(Files.readSymbolicLink(trainer.resolve("fd/2")).toString())
                    .isEqualTo("/dev/null");
        }
        shared.awaitTraining();
    }

    @Test
    void installingAgainUpgradesAnEntryAndKeepsTheUsersJvmOptions(@TempDir Path otherHome) throws Exception {
        // A shell would drop this variable, so the entry is the one that Windows gets, and that earlier versions wrote.
        Path config = Files.createDirectory(otherHome.resolve(".cursor")).resolve("mcp.json");
        Files.writeString(config, "{\"mcpServers\": {\"bench\": {\"env\": {\"a.b\": \"c\"}}}}");
        Installed direct = Installed.of(Field.JAVA, SAMPLE, otherHome);
        assertThat(direct.command().get(0)).isEqualTo(Field.JAVA);
        String classes = serve(direct);
        assertThat(classes).contains(ARCHIVED);
        assertThat(classes).doesNotContainMatch("dev.tenon.samples\\S+ source: shared");

        Files.writeString(
                config,
                Files.readString(config)
                        .replace("a.b", "A_B")
                        .replace("\"-Xms16m\"", "\"-Xmx40g\", \"-Xms16m\", \"-Dregion=north east\""));
        List<String> usersCommand =
                List.of(Field.JAVA, "-Xmx40g", "-Dregion=north east", "-jar", SAMPLE.toString(), STDIO);
        Installed upgraded = Installed.of(Field.JAVA, SAMPLE, otherHome);
        assertThat(upgraded.command().subList(3, upgraded.command().size())).isEqualTo(usersCommand);
        assertWithMessage("such a heap needs an archive of its own")
                .that(serve(upgraded))
                .contains("bench.BenchMcp source: shared objects file");

        assertThat(Installed.of(Field.JAVA, SAMPLE, otherHome, "--plain").command())
                .isEqualTo(usersCommand);

        Files.writeString(config, Files.readString(config).replace("-Xmx40g", "-XX:+UseG1GC"));
        assertThat(Installed.of(Field.JAVA, SAMPLE, otherHome).command())
                .containsExactly(Field.JAVA, "-XX:+UseG1GC", "-Dregion=north east", "-jar", SAMPLE.toString(), STDIO)
                .inOrder();

        Files.writeString(config, Files.readString(config).replace(Field.JAVA, "docker"));
        assertThat(Installed.of(Field.JAVA, SAMPLE, otherHome, "--plain").command())
                .isEqualTo(Field.java(SAMPLE, STDIO));
    }
}
