package dev.tenon.archetype;

import static com.google.common.truth.Truth.assertWithMessage;
import static java.util.concurrent.TimeUnit.MINUTES;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.ZipFile;

/** A project from the archetype, driven by real Maven and Java processes. */
record GeneratedProject(Path root, String artifactId) {
    private static final boolean WINDOWS = File.separatorChar == '\\';

    static GeneratedProject generate(Path parent, String artifactId) throws Exception {
        maven(
                parent,
                "org.apache.maven.plugins:maven-archetype-plugin:3.4.1:generate",
                "-DarchetypeCatalog=local",
                "-DarchetypeGroupId=dev.tenon",
                "-DarchetypeArtifactId=tenon-archetype",
                "-DarchetypeVersion=" + System.getProperty("tenon.version"),
                "-DgroupId=com.my-company",
                "-DartifactId=" + artifactId);
        return new GeneratedProject(parent.resolve(artifactId), artifactId);
    }

    /** Runs Maven, which must succeed, and returns its log. */
    String build(String... goals) throws Exception {
        return maven(root, goals);
    }

    /** Runs the jar, which must succeed, and returns what it printed. */
    String run(String... args) throws Exception {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        return execute(root, List.of(java, "-jar", jar().toString()), args);
    }

    /** Returns the checksum of each entry in the jar. */
    Map<String, Long> jarContents() throws IOException {
        Map<String, Long> contents = new TreeMap<>();
        try (ZipFile zip = new ZipFile(jar().toFile())) {
            zip.stream().forEach(entry -> contents.put(entry.getName(), entry.getCrc()));
        }
        return contents;
    }

    private Path jar() {
        return root.resolve("target").resolve(artifactId + ".jar");
    }

    private static String maven(Path directory, String... args) throws Exception {
        Path mvn = Path.of(System.getProperty("maven.home"), "bin", WINDOWS ? "mvn.cmd" : "mvn");
        String outerTail = System.getProperty("maven.repo.local.tail");
        return execute(
                directory,
                List.of(
                        mvn.toString(),
                        "--batch-mode",
                        "-Dmaven.repo.local=" + System.getProperty("it.repository"),
                        // A tail is only read, so what the outer build has downloaded is not downloaded again.
                        "-Dmaven.repo.local.tail=" + System.getProperty("outer.repository")
                                + (outerTail == null ? "" : "," + outerTail)),
                args);
    }

    private static String execute(Path directory, List<String> program, String... args) throws Exception {
        List<String> command = new ArrayList<>(program);
        command.addAll(List.of(args));
        Path log = Files.createTempFile("tenon-archetype", ".log");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        // These builds are too short to repay the optimising compiler.
        builder.environment().merge("MAVEN_OPTS", " -XX:TieredStopAtLevel=1", String::concat);
        Process process = builder.start();
        try {
            boolean ended = process.waitFor(10, MINUTES);
            String output = Files.readString(log);
            assertWithMessage("%s printed:\n%s", command, output)
                    .that(ended && process.exitValue() == 0)
                    .isTrue();
            return output;
        } finally {
            process.destroyForcibly();
            Files.delete(log);
        }
    }
}
