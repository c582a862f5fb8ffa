package dev.tenon.processor;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the javac command with the processor only on the class path. {@code OTHER_JDK} names a JDK of 23 or later. */
class ProcessorNotRunTest {
    private static final String ERROR = "error: [ProcessorNotRun] Annotation processing is off, so shop.%s was not"
            + " written. Since JDK 23, javac runs no processor from the class path. Put tenon-processor on the"
            + " processor path, or compile with -proc:full. If the build has -proc:none or <proc>none</proc>, remove that.";

    private record Outcome(int exitCode, String output) {}

    @TempDir
    Path folder;

    @BeforeEach
    void writeSource() throws IOException {
        Files.writeString(folder.resolve("App.java"), """
                package shop;
                import dev.tenon.*;
                @McpServer(name = "app") class App {
                    /** A. */ @McpTool void a() {}
                    @McpServer(name = "inner") static class Inner { /** A. */ @McpTool void a() {} }
                }""");
    }

    private Outcome javac(String javaHome, String option) throws Exception {
        String classPath = System.getProperty("java.class.path") + File.pathSeparator + folder;
        Process javac = new ProcessBuilder(
                        Path.of(javaHome, "bin", "javac").toString(), option, "-cp", classPath, "-d", ".", "App.java")
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(javac.getInputStream().readAllBytes(), UTF_8);
        return new Outcome(javac.waitFor(), output);
    }

    private static void assertRefused(Outcome outcome) {
        assertThat(outcome.output()).contains("App.java:3: " + ERROR.formatted("AppMcp"));
        assertThat(outcome.output()).contains("App.java:5: " + ERROR.formatted("AppInnerMcp"));
        assertThat(outcome.output()).contains("2 errors");
        assertThat(outcome.exitCode()).isEqualTo(1);
    }

    @Test
    void processingMayBeOffOnlyOnceTheServerIsWritten() throws Exception {
        String javaHome = System.getProperty("java.home");

        assertRefused(javac(javaHome, "-proc:none"));
        assertThat(javac(javaHome, "-proc:only").exitCode()).isEqualTo(0);
        assertThat(javac(javaHome, "-proc:none")).isEqualTo(new Outcome(0, ""));
    }

    @Test
    void aNewJdkNamesTheFixAndTheFixWorks() throws Exception {
        String javaHome = System.getenv("OTHER_JDK");
        assumeTrue(javaHome != null || System.getenv("CI") != null, "OTHER_JDK is not set");

        assertRefused(javac(requireNonNull(javaHome, "OTHER_JDK"), "-g"));
        assertThat(javac(javaHome, "-proc:full").exitCode()).isEqualTo(0);
        assertThat(Files.exists(folder.resolve("shop/AppMcp.class"))).isTrue();
    }
}
