package dev.tenon.samples.bench;

import dev.tenon.cli.internal.launch.Jvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Prepares the contenders, from what has been built in the sample's folder. */
final class Field {
    static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();
    static final String ARCHIVE_OPTION = "-XX:SharedArchiveFile=";
    static final String TUNED = ", tuned";

    private final Path peers;
    private final Path scratch;
    private final Path tenon;
    private final List<String> tuned;

    Field(Path sample) throws IOException, InterruptedException {
        peers = sample.resolve("peers");
        scratch = Files.createDirectories(sample.resolve("target/scratch"));
        tenon = sample.resolve("target/bench.jar");
        tuned = installed(tenon, scratch);
    }

    /** Returns the command that {@code install} writes, after it has learned from sessions at each revision. */
    static List<String> installed(Path jar, Path home) throws IOException, InterruptedException {
        Installed installed = Installed.of(JAVA, jar, home);
        for (Revision revision : Revision.values()) {
            installed.learn(
                    Map.of(), server -> Answers.requireRight("Tenon", new StdioClient(server, revision)::attempt));
        }
        return installed.command();
    }

    /** Returns this JDK's {@code java}, and that of {@code OTHER_JDK} if that is set. */
    static List<String> javas() {
        String other = System.getenv("OTHER_JDK");
        return other == null
                ? List.of(JAVA)
                : List.of(JAVA, Path.of(other, "bin", "java").toString());
    }

    static List<String> java(Path jar, String... arguments) {
        List<String> command = new ArrayList<>(List.of(JAVA, "-jar", jar.toString()));
        command.addAll(List.of(arguments));
        return command;
    }

    List<Contender> stdio(Revision revision) throws IOException, InterruptedException {
        List<Contender> all = new ArrayList<>();
        all.add(new Contender("Tenon", revision, java(tenon)));
        all.add(new Contender("Tenon" + TUNED, revision, tuned));
        all.add(new Contender("TypeScript SDK", revision, List.of("node", peers + "/typescript/server.mjs")));
        all.addAll(plainAndTuned("Java SDK", revision, java(peers.resolve("sdk/target/sdk.jar"), revision.date)));
        if (revision == Revision.HANDSHAKE) {
            all.add(immediateSdk());
            all.addAll(plainAndTuned(
                    "Quarkus", revision, java(peers.resolve("quarkus/target/quarkus-app/quarkus-run.jar"))));
            // Unpacked, as Spring Boot advises for a quick start and needs for an archive.
            Path spring = scratch.resolve("spring");
            Child.run(new ProcessBuilder(
                    JAVA,
                    "-Djarmode=tools",
                    "-jar",
                    peers + "/spring/target/spring.jar",
                    "extract",
                    "--force",
                    "--destination",
                    spring.toString()));
            all.addAll(plainAndTuned("Spring AI", revision, java(spring.resolve("spring.jar"))));
        }
        all.add(new Contender("Bare JVM", revision, java(peers.resolve("floor/target/floor.jar"))));
        return all;
    }

    List<Contender> http(Revision revision) {
        List<Contender> all = new ArrayList<>();
        all.add(new Contender("Tenon", revision, java(tenon, "--transport", "streamable-http", "--port")));
        all.add(new Contender("Java SDK", revision, java(peers.resolve("sdk/target/sdk.jar"), revision.date)));
        if (revision == Revision.HANDSHAKE) {
            all.add(immediateSdk());
        }
        return all;
    }

    private Contender immediateSdk() {
        List<String> command = java(peers.resolve("sdk/target/sdk.jar"), Revision.HANDSHAKE.date);
        command.add(1, "-Dimmediate=true");
        return new Contender("Java SDK, immediate", Revision.HANDSHAKE, command);
    }

    /** Returns Tenon's jar, built again with 497 more tools that each take and return a record of their own. */
    Path manyTools() throws IOException, InterruptedException {
        StringBuilder many = new StringBuilder();
        for (int i = 3; i < 500; i++) {
            many.append("""
                    record Order#(String customer, @Min(1) @Max(100) int count, List<String> tags, Sort sort) {}
                    /** Places an order of kind #, and returns it as it was stored. */
                    @McpTool Order# place#(Order# order) { return order; }
                    """.replace("#", Integer.toString(i)));
        }
        return withMembers("many", many.toString());
    }

    /** Returns Tenon's jar, built again with more members in the server's class. */
    Path withMembers(String name, String members) throws IOException, InterruptedException {
        String source = Files.readString(peers.resolveSibling("src/main/java/dev/tenon/samples/bench/Bench.java"));
        String text = (source.substring(0, source.lastIndexOf('}')) + members + "}")
                .replace("@McpServer", "@SuppressWarnings(\"tenon:HostLimit\") @McpServer");
        Path file = Files.writeString(scratch.resolve("Bench.java"), text);
        String classes = scratch.resolve(name).toString();
        Child.run(new ProcessBuilder(
                JAVA + "c",
                "-cp",
                tenon.toString(),
                "-processorpath",
                System.getProperty("processor.jar") + ":" + tenon,
                "-d",
                classes,
                file.toString()));
        Path jar = Files.copy(tenon, scratch.resolve(name + ".jar"), StandardCopyOption.REPLACE_EXISTING);
        Child.run(new ProcessBuilder(
                Path.of(JAVA).resolveSibling("jar").toString(), "uf", jar.toString(), "-C", classes, "."));
        return jar;
    }

    List<Contender> plainAndInstalled(Path jar, Revision revision) throws IOException, InterruptedException {
        return List.of(
                new Contender("Tenon", revision, java(jar)),
                new Contender("Tenon" + TUNED, revision, installed(jar, scratch)));
    }

    /** Gives a peer Tenon's options, and an archive trained on the very calls that are measured. */
    private List<Contender> plainAndTuned(String name, Revision revision, List<String> plain) throws IOException {
        Path archive = scratch.resolve(name + revision.date + ".jsa");
        Files.deleteIfExists(archive);
        try (Child trainer = new Child(tuned(plain, "-XX:ArchiveClassesAtExit=" + archive))) {
            Answers.requireRight(name, new StdioClient(trainer, revision)::attempt);
            trainer.process.toHandle().destroy();
            trainer.process.onExit().join();
        }
        if (!Files.exists(archive)) {
            throw new IOException(name + " wrote no archive");
        }
        return List.of(
                new Contender(name, revision, plain),
                new Contender(name + TUNED, revision, tuned(plain, ARCHIVE_OPTION + archive)));
    }

    private static List<String> tuned(List<String> plain, String archiveOption) {
        List<String> command = new ArrayList<>(List.of(JAVA, archiveOption));
        command.addAll(Jvm.TUNED_OPTIONS);
        command.addAll(plain.subList(1, plain.size()));
        return command;
    }
}
