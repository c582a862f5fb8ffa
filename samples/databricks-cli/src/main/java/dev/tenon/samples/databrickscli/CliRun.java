package dev.tenon.samples.databrickscli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.ToolException;
import dev.tenon.spi.json.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/**
 * One finished run of {@code databricks}. It has pipes of its own, since the proxy's stdin and stdout carry the
 * protocol.
 */
final class CliRun {
    static final String INSTALL = "Install the Databricks CLI (https://docs.databricks.com/dev-tools/cli/install.html)"
            + " and put it on PATH. An MCP host may give its servers another PATH than your terminal has.";

    /** JWTs, Databricks' opaque tokens, and whatever is labelled as a token. */
    private static final Pattern SECRET = Pattern.compile(
            "eyJ[\\w.-]{10,}|\\b(dapi|doau|dose|dkea)[\\w-]{16,}|(?i:bearer\\s+|_token\\W{1,4})[\\w.~+/=-]{8,}");

    private final String name;
    private final Process process;
    private final List<String> output = new CopyOnWriteArrayList<>();
    private final List<String> errors = new CopyOnWriteArrayList<>();

    private CliRun(String name, Process process) {
        this.name = name;
        this.process = process;
    }

    /** Runs the command to its end, and shows each line of its stderr, without secrets, as it comes. */
    static CliRun of(
            List<String> args, Consumer<Map<String, String>> changeVariables, Duration limit, Consumer<String> show)
            throws InterruptedException {
        ProcessBuilder builder = new ProcessBuilder("databricks");
        builder.command().addAll(args);
        changeVariables.accept(builder.environment());
        Process process;
        try {
            process = builder.start();
            process.getOutputStream().close();
        } catch (IOException e) {
            throw new ToolException("The `databricks` command was not found or cannot be run. " + INSTALL);
        }
        CliRun run = new CliRun("`databricks " + args.get(0) + " " + args.get(1) + "`", process);
        CountDownLatch drained = new CountDownLatch(2);
        drain(process.inputReader(UTF_8), drained, run.output::add);
        drain(process.errorReader(UTF_8), drained, line -> {
            String safe = SECRET.matcher(line).replaceAll("[token]");
            run.errors.add(safe);
            show.accept(safe);
        });
        if (!process.waitFor(limit.toSeconds(), TimeUnit.SECONDS)) {
            process.destroyForcibly();
            throw new ToolException("`" + String.join(" ", builder.command()) + "` did not finish in "
                    + limit.toSeconds() + " seconds. Run it in a terminal, then try again.");
        }
        // Not for ever: a browser that the CLI started keeps its pipes open.
        drained.await(2, TimeUnit.SECONDS);
        return run;
    }

    boolean succeeded() {
        return process.exitValue() == 0;
    }

    /** Its stdout, which may hold a token and is never to be shown. */
    @Nullable
    Object json() {
        try {
            return Json.parse(String.join("\n", output));
        } catch (JacksonException mayQuoteAToken) {
            throw new ToolException(name + " did not print JSON. Update the Databricks CLI.");
        }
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
