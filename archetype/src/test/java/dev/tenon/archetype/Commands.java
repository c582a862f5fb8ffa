package dev.tenon.archetype;

import static com.google.common.truth.Truth.assertWithMessage;
import static java.util.concurrent.TimeUnit.MINUTES;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs real processes and returns what they printed. */
final class Commands {
    private static final boolean WINDOWS = File.separatorChar == '\\';

    private Commands() {}

    static String maven(Path directory, String javaHome, String... args) throws Exception {
        return run(directory, javaHome, mavenCommand(), args);
    }

    static List<String> mavenCommand() {
        Path mvn = Path.of(System.getProperty("maven.home"), "bin", WINDOWS ? "mvn.cmd" : "mvn");
        String outerTail = System.getProperty("maven.repo.local.tail");
        return List.of(
                mvn.toString(),
                "--batch-mode",
                "-Dmaven.repo.local=" + System.getProperty("it.repository"),
                // A tail is only read, so what the outer build has downloaded is not downloaded again.
                "-Dmaven.repo.local.tail=" + System.getProperty("outer.repository")
                        + (outerTail == null ? "" : "," + outerTail));
    }

    static String run(Path directory, String javaHome, List<String> program, String... args) throws Exception {
        return run(true, directory, javaHome, program, args);
    }

    static String runToFail(Path directory, String javaHome, List<String> program, String... args) throws Exception {
        return run(false, directory, javaHome, program, args);
    }

    static List<String> javaCommand(Path jar) {
        return List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-jar", jar.toString());
    }

    private static String run(boolean succeeds, Path directory, String javaHome, List<String> program, String... args)
            throws Exception {
        List<String> command = new ArrayList<>(program);
        command.addAll(List.of(args));
        Path log = Files.createTempFile("tenon-archetype", ".log");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment().put("JAVA_HOME", javaHome);
        // These builds are too short to repay the optimising compiler.
        builder.environment().merge("MAVEN_OPTS", " -XX:TieredStopAtLevel=1", String::concat);
        Process process = builder.start();
        try {
            boolean ended = process.waitFor(10, MINUTES);
            String output = Files.readString(log);
            assertWithMessage("%s printed:\n%s", command, output)
                    .that(ended && (process.exitValue() == 0) == succeeds)
                    .isTrue();
            return output;
        } finally {
            process.destroyForcibly();
            Files.delete(log);
        }
    }
}
