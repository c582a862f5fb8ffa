package dev.tenon.archetype;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.ZipFile;

/** A project from the archetype, driven by real Maven and Java processes. */
record GeneratedProject(Path root, String artifactId) {
    private static final String JAVA_HOME = System.getProperty("java.home");

    static GeneratedProject generate(Path parent, String artifactId) throws Exception {
        Commands.maven(
                parent,
                JAVA_HOME,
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
        return Commands.maven(root, JAVA_HOME, goals);
    }

    String buildToFail(String... goals) throws Exception {
        return Commands.runToFail(root, JAVA_HOME, Commands.mavenCommand(), goals);
    }

    /** Runs the jar, which must succeed, and returns what it printed. */
    String run(String... args) throws Exception {
        return Commands.run(root, JAVA_HOME, command(), args);
    }

    List<String> command() {
        return Commands.javaCommand(jar());
    }

    /** Returns the checksum of each entry in the jar. */
    Map<String, Long> jarContents() throws IOException {
        Map<String, Long> contents = new TreeMap<>();
        try (ZipFile zip = new ZipFile(jar().toFile())) {
            zip.stream().forEach(entry -> contents.put(entry.getName(), entry.getCrc()));
        }
        return contents;
    }

    Path jar() {
        return root.resolve("target").resolve(artifactId + ".jar");
    }
}
