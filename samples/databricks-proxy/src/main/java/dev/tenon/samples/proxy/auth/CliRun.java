package dev.tenon.samples.proxy.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.samples.proxy.rpc.Failure;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/**
 * One finished run of {@code databricks auth}. It has pipes of its own, since the proxy's stdin and stdout carry the
 * protocol.
 */
final class CliRun {
    static final String INSTALL = "Install the Databricks CLI (https://docs.databricks.com/dev-tools/cli/install.html)"
            + " and put it on the PATH that your MCP host gives this proxy.";

    /** JWTs, Databricks' opaque tokens, and whatever is labelled as a token. */
    private static final Pattern SECRET = Pattern.compile(
            "eyJ[\\w.-]{10,}|\\b(dapi|doau|dose|dkea)[\\w-]{16,}|(?i:bearer\\s+|_token\\W{1,4})[\\w.~+/=-]{8,}");

    private final Process process;
    private final List<String> output = new CopyOnWriteArrayList<>();
    private final List<String> errors = new CopyOnWriteArrayList<>();

    private CliRun(Process process) {
        this.process = process;
    }

    /** Runs the command to its end, and shows each line of its stderr, without secrets, as it comes. */
    static CliRun of(List<String> args, Duration limit, Consumer<String> show) throws Failure, InterruptedException {
        List<String> command = new ArrayList<>(List.of("databricks", "auth"));
        command.addAll(args);
        Process process;
        try {
            process = new ProcessBuilder(command).start();
            process.getOutputStream().close();
        } catch (IOException e) {
            throw new Failure("The `databricks` command was not found or cannot be run. " + INSTALL);
        }
        CliRun run = new CliRun(process);
        CountDownLatch drained = new CountDownLatch(2);
        drain(process.inputReader(UTF_8), drained, run.output::add);
        drain(process.errorReader(UTF_8), drained, line -> {
            String safe = SECRET.matcher(line).replaceAll("[token]");
            run.errors.add(safe);
            show.accept(safe);
        });
        if (!process.waitFor(limit.toSeconds(), TimeUnit.SECONDS)) {
            process.destroyForcibly();
            throw new Failure("`" + String.join(" ", command) + "` did not finish in " + limit.toSeconds()
                    + " seconds. Run it in a terminal, then try again.");
        }
        // Not for ever: a browser that the CLI started keeps its pipes open.
        drained.await(2, TimeUnit.SECONDS);
        return run;
    }

    boolean succeeded() {
        return process.exitValue() == 0;
    }

    /** Its stdout, which may hold a token and is never to be shown. */
    String output() {
        return String.join("\n", output);
    }

    /** Its complaint, without the log lines before it. */
    String error() {
        String all = String.join(" ", errors);
        String complaint = all.substring(Math.max(0, all.indexOf("Error: "))).strip();
        return complaint.isEmpty() ? "exit code " + process.exitValue() : complaint;
    }

    private static void drain(BufferedReader pipe, CountDownLatch drained, Consumer<String> lines) {
        new Thread(() -> {
                    try (pipe) {
                        pipe.lines().forEach(lines);
                    } catch (IOException | UncheckedIOException e) {
                        // The process was ended, which its caller reports.
                    } finally {
                        drained.countDown();
                    }
                })
                .start();
    }
}
