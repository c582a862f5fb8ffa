package dev.tenon.cli.internal.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * A JVM that is run only to see whether it succeeds.
 *
 * @param variables are added to this process's
 */
public record Jvm(String command, Map<String, String> variables) {
    /** The options with which a server starts sooner and stays small. */
    public static final List<String> TUNED_OPTIONS = List.of(
            // The heap starts small, and may grow as far as it could before.
            "-XX:+UseSerialGC",
            "-Xms16m",
            "-Xmn8m",
            // The JVM would complain of an archive on stdout.
            "-Xlog:disable",
            "-Xlog:all=warning:stderr",
            "-XX:+DisplayVMOutputToStderr");

    /** Training has a low priority, so on a busy machine it takes many times its usual few seconds. */
    private static final long TIMEOUT_MINUTES = 10;

    /** Returns whether the JVM ends with 0, given these options, then these arguments, and this text on stdin. */
    public boolean succeeds(List<String> options, List<String> arguments, String input) throws InterruptedException {
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectOutput(Redirect.DISCARD).redirectError(Redirect.DISCARD);
        builder.command().addAll(options);
        builder.command().addAll(arguments);
        builder.environment().putAll(variables);
        try {
            Process child = builder.start();
            try {
                try (OutputStream in = child.getOutputStream()) {
                    in.write(input.getBytes(UTF_8));
                }
                return child.waitFor(TIMEOUT_MINUTES, TimeUnit.MINUTES) && child.exitValue() == 0;
            } finally {
                child.destroyForcibly();
            }
        } catch (IOException failed) {
            return false;
        }
    }
}
