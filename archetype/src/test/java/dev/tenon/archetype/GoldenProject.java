package dev.tenon.archetype;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.util.Objects.requireNonNull;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A copy of the processor's golden project, to build with the set-ups in {@code docs/builds.md}. */
record GoldenProject(Path root) {
    private static final Path GOLDEN = Path.of("../processor/src/test/golden");

    static GoldenProject copyTo(Path root) throws IOException {
        GoldenProject project = new GoldenProject(root);
        for (Map.Entry<String, String> file : files(GOLDEN.resolve("project")).entrySet()) {
            project.write(file.getKey().replaceFirst("^src/", "src/main/java/"), file.getValue());
        }
        return project;
    }

    void assertGoldenFilesIn(String generatedSources, String classes) throws IOException {
        Map<String, String> outputs = files(root.resolve(generatedSources), root.resolve(classes));
        Map<String, String> expected = files(GOLDEN.resolve("expected"));
        assertThat(outputs.keySet()).isEqualTo(expected.keySet());
        expected.forEach(
                (path, text) -> assertWithMessage(path).that(outputs.get(path)).isEqualTo(text));
    }

    static String setUpFromTheManual(String language) throws IOException {
        return Pattern.compile("(?s)```" + language + "\n(.*?)```")
                .matcher(Files.readString(Path.of("../docs/builds.md")))
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
    }

    /** {@code GRADLE} names Gradle's command and {@code OTHER_JDK} a second JDK. CI sets both. */
    static String required(String variable) {
        String value = System.getenv(variable);
        assumeTrue(value != null || System.getenv("CI") != null, variable + " is not set");
        return requireNonNull(value, variable);
    }

    void write(String path, String text) throws IOException {
        Files.createDirectories(root.resolve(path).getParent());
        Files.writeString(root.resolve(path), text);
    }

    /** The text of all but the class files. */
    private static Map<String, String> files(Path... folders) throws IOException {
        Map<String, String> files = new TreeMap<>();
        for (Path folder : folders) {
            try (Stream<Path> all = Files.walk(folder)) {
                for (Path file : all.filter(each ->
                                Files.isRegularFile(each) && !each.toString().endsWith(".class"))
                        .toList()) {
                    files.put(
                            folder.relativize(file).toString().replace(File.separatorChar, '/'),
                            Files.readString(file));
                }
            }
        }
        return files;
    }
}
