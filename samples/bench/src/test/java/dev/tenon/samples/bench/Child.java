package dev.tenon.samples.bench;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** A server's process. It is killed after five minutes, so that no read of it waits for ever. */
final class Child implements AutoCloseable {
    final Process process;

    Child(List<String> command) throws IOException {
        this(new ProcessBuilder(command).redirectError(Redirect.DISCARD));
    }

    Child(ProcessBuilder builder) throws IOException {
        builder.environment().keySet().removeIf(name -> name.startsWith("MCP_") || name.equals("LOG_LEVEL"));
        process = builder.start();
        CompletableFuture.delayedExecutor(5, TimeUnit.MINUTES, Runnable::run).execute(process::destroyForcibly);
    }

    /** Prepares a command with only these variables, so that no server finds the user's own connections or keyring. */
    static ProcessBuilder isolated(List<String> command, Map<String, String> variables) {
        ProcessBuilder builder = new ProcessBuilder(command).redirectError(Redirect.DISCARD);
        builder.environment().clear();
        builder.environment().putAll(variables);
        return builder;
    }

    /** Runs a command that must succeed. */
    static void run(ProcessBuilder builder) throws IOException, InterruptedException {
        try (Child child = new Child(builder.redirectOutput(Redirect.DISCARD).redirectError(Redirect.INHERIT))) {
            if (child.process.waitFor() != 0) {
                throw new IOException("Failed: " + builder.command());
            }
        }
    }

    /** The most that has been resident, in MiB, as Linux counts it. */
    double peakMemory() throws IOException {
        for (String line : Files.readAllLines(Path.of("/proc/" + process.pid() + "/status"))) {
            if (line.startsWith("VmHWM:")) {
                return Long.parseLong(line.replaceAll("\\D", "")) / 1024.0;
            }
        }
        throw new IOException("The server has ended");
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
