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

    private final Path peers;
    private final Path scratch;
    private final Path tenon;

    Field(Path sample) throws IOException {
        peers = sample.resolve("peers");
        scratch = Files.createDirectories(sample.resolve("target/scratch"));
        tenon = sample.resolve("target/bench.jar");
    }

    /** Returns the command that {@code install} writes, after it has learned from sessions at each revision. */
    private List<String> installed(String java) throws IOException, InterruptedException {
        Installed installed = Installed.of(java, tenon, scratch);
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

    /** Returns a name such as "JDK 17". */
    static String jdkOf(String java) throws IOException {
        return "JDK "
                + new ProcessBuilder(java, "--version")
                        .start()
                        .inputReader()
                        .readLine()
                        .split("[ .]", -1)[1];
    }

    static List<String> java(Path jar, String... arguments) {
        List<String> command = new ArrayList<>(List.of(JAVA, "-jar", jar.toString()));
        command.addAll(List.of(arguments));
        return command;
    }

    List<Contender> stdio(Revision revision) throws IOException, InterruptedException {
        List<Contender> all = new ArrayList<>();
        for (String java : javas()) {
            all.add(new Contender("Tenon, installed, " + jdkOf(java), revision, installed(java)));
        }
        all.add(new Contender("Tenon, plain", revision, java(tenon)));
        all.add(new Contender("TypeScript SDK", revision, List.of("node", peers + "/typescript/server.mjs")));
        all.add(tuned(sdk(revision)));
        if (revision == Revision.HANDSHAKE) {
            Path quarkus = peers.resolve("quarkus/target/quarkus-app/quarkus-run.jar");
            all.add(tuned(new Contender("Quarkus", revision, java(quarkus))));
            all.add(tuned(new Contender("Spring AI", revision, java(unpacked("spring")))));
        }
        all.add(new Contender("Bare JVM", revision, java(peers.resolve("floor/target/floor.jar"))));
        return all;
    }

    List<Contender> springApplications() throws IOException, InterruptedException {
        return List.of(springApplication("Tenon's starter", "starter"), springApplication("Spring AI", "spring-http"));
    }

    private Contender springApplication(String name, String peer) throws IOException, InterruptedException {
        // Tomcat would close a connection after 100 requests.
        return new Contender(
                name,
                Revision.HANDSHAKE,
                java(unpacked(peer), "--server.tomcat.max-keep-alive-requests=-1", "--server.port="));
    }

    /** As Spring Boot advises for a quick start, and needs for an archive. */
    private Path unpacked(String peer) throws IOException, InterruptedException {
        Path folder = scratch.resolve(peer);
        Child.run(new ProcessBuilder(
                JAVA,
                "-Djarmode=tools",
                "-jar",
                peers + "/" + peer + "/target/" + peer + ".jar",
                "extract",
                "--force",
                "--destination",
                folder.toString()));
        return folder.resolve(peer + ".jar");
    }

    List<Contender> http(Revision revision) {
        List<Contender> all = new ArrayList<>();
        all.add(new Contender("Tenon", revision, java(tenon, "--transport", "streamable-http", "--port")));
        all.add(sdk(revision));
        if (revision == Revision.HANDSHAKE) {
            all.add(quarkusOverHttp());
        }
        return all;
    }

    /** Returns the JVM peers over HTTP as they come, and each again with this many threads. */
    List<Contender> httpPeers(int threads) throws IOException, InterruptedException {
        Contender sdk = sdk(Revision.HANDSHAKE);
        Contender spring = springApplication("Spring AI", "spring-http");
        Contender quarkus = quarkusOverHttp();
        String more = ", %,d threads".formatted(threads);
        return List.of(
                sdk,
                spring,
                quarkus,
                sdk.withOption("-Dthreads=" + threads).withNameSuffix(more),
                spring.withOption("-Dserver.tomcat.threads.max=" + threads).withNameSuffix(more),
                quarkus.withOption("-Dquarkus.thread-pool.max-threads=" + threads)
                        .withNameSuffix(more));
    }

    private Contender quarkusOverHttp() {
        Path jar = peers.resolve("quarkus-http/target/quarkus-app/quarkus-run.jar");
        return new Contender("Quarkus", Revision.HANDSHAKE, java(jar)).withOption("-Dquarkus.http.port=");
    }

    /** With immediate execution, which is its quickest setting. */
    private Contender sdk(Revision revision) {
        Path jar = peers.resolve("sdk/target/sdk.jar");
        return new Contender("Java SDK", revision, java(jar, revision.date)).withOption("-Dimmediate=true");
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
                System.getProperty("libraries"),
                "-d",
                classes,
                file.toString()));
        Path jar = Files.copy(tenon, scratch.resolve(name + ".jar"), StandardCopyOption.REPLACE_EXISTING);
        Child.run(new ProcessBuilder(
                Path.of(JAVA).resolveSibling("jar").toString(), "uf", jar.toString(), "-C", classes, "."));
        return jar;
    }

    /** Gives a peer Tenon's options, and an archive trained on the very calls that are measured. */
    private Contender tuned(Contender peer) throws IOException {
        Path archive = scratch.resolve(peer.name() + peer.revision().date + ".jsa");
        Files.deleteIfExists(archive);
        try (Child trainer = new Child(tuned(peer.command(), "-XX:ArchiveClassesAtExit=" + archive))) {
            Answers.requireRight(peer.name(), new StdioClient(trainer, peer.revision())::attempt);
            trainer.process.toHandle().destroy();
            trainer.process.onExit().join();
        }
        if (!Files.exists(archive)) {
            throw new IOException(peer.name() + " wrote no archive");
        }
        return new Contender(peer.name(), peer.revision(), tuned(peer.command(), "-XX:SharedArchiveFile=" + archive));
    }

    private static List<String> tuned(List<String> plain, String archiveOption) {
        List<String> command = new ArrayList<>(List.of(JAVA, archiveOption));
        command.addAll(Jvm.TUNED_OPTIONS);
        command.addAll(plain.subList(1, plain.size()));
        return command;
    }
}
