package dev.tenon.archetype;

import static com.google.common.truth.Truth.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Builds the golden project with the manual's script. */
@Tag("slow")
class GradleIT {
    private static final String JAVA_HOME = System.getProperty("java.home");

    @TempDir
    Path root;

    @Test
    void buildsAfterEachChangeWhatACleanBuildWould(@TempDir Path daemons) throws Exception {
        List<String> gradle = List.of(
                GoldenProject.required("GRADLE"),
                // With a registry of its own, --stop ends no daemon but this test's.
                "-Dorg.gradle.daemon.registry.base=" + daemons,
                "-Dorg.gradle.jvmargs=-XX:TieredStopAtLevel=1",
                "-Dmaven.repo.local=" + System.getProperty("it.repository"));
        try {
            buildAndChange(GoldenProject.copyTo(root), gradle);
        } finally {
            run(gradle, "--stop");
        }
    }

    private void buildAndChange(GoldenProject project, List<String> gradle) throws Exception {
        project.write("settings.gradle.kts", "rootProject.name = \"library\"");
        project.write(
                "build.gradle.kts",
                GoldenProject.setUpFromTheManual("kotlin").replace("com.example.AppMcp", "library.LibraryMcp"));
        String library = Files.readString(root.resolve("src/main/java/library/Library.java"));
        project.write("prompts/extra.md", "Soon deleted.");
        project.write(
                "src/main/java/library/Library.java", library.replace("Loans.class", "{Loans.class, Extra.class}"));
        project.write(
                "src/main/java/library/Extra.java",
                "package library; class Extra { /** Soon deleted. */ @dev.tenon.McpTool void extra(int n) {} }");
        run(gradle, "installDist", "check", "-PacceptContract");
        assertThat(run(gradle, "installDist", "check")).containsMatch("(?s):compileJava UP-TO-DATE.*:jar UP-TO-DATE");

        Path script = root.resolve("build/install/library/bin/library");
        project.write("prompts/extra.md", "Edited alone.");
        run(gradle, "installDist");
        assertThat(run(List.of(script.toString()), "prompt", "extra")).contains("Edited alone.");

        Files.delete(root.resolve("prompts/extra.md"));
        Files.delete(root.resolve("src/main/java/library/Extra.java"));
        project.write("src/main/java/library/Library.java", library);
        Path lib = root.resolve("build/install/library/lib");
        Files.writeString(lib.resolve("no-longer-needed.jar"), "");
        Path runtime = lib.resolve("tenon-runtime-" + System.getProperty("tenon.version") + ".jar");
        List<String> answers = Rebuild.whileServing(
                List.of(script.toString()),
                List.of(lib.resolve("library.jar"), runtime, script),
                () -> run(gradle, "installDist"),
                "\"method\":\"tools/call\",\"params\":{\"name\":\"extra\",\"arguments\":{\"n\":1}}");
        assertThat(answers.get(0)).contains("\"text\":\"Done\"");
        project.assertGoldenFilesIn("build/generated/sources/annotationProcessor/java/main", "build/classes/java/main");
        try (Stream<Path> jars = Files.list(lib)) {
            assertThat(jars.map(jar -> jar.getFileName().toString())
                            .filter(jar -> jar.matches(".*(processor|javapoet|jsoup|asm|yaml|no-longer-needed).*"))
                            .toList())
                    .isEmpty();
        }

        assertThat(Commands.runToFail(root, JAVA_HOME, gradle, "check"))
                .containsMatch("(?s)tool extra: .*-PacceptContract");
        assertThat(run(gradle, "-q", "dev", "--args=prompt review title=Emma"))
                .contains("Find \"Emma\" with search and write a kind review.");
    }

    private String run(List<String> program, String... args) throws Exception {
        return Commands.run(root, JAVA_HOME, program, args);
    }
}
