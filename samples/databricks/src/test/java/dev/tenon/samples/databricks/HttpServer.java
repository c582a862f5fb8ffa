package dev.tenon.samples.databricks;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The server as a child process that serves HTTP. */
record HttpServer(Process process, URI url, Path logFile) implements AutoCloseable {
    private static final Pattern SERVING = Pattern.compile("Serving databricks-mcp at http://\\S+:(\\d+)/mcp");

    static HttpServer start(List<String> command, Path folder) throws IOException, InterruptedException {
        Path log = Files.createTempFile(folder, "server", ".log");
        Process process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        while (process.isAlive()) {
            Matcher serving = SERVING.matcher(Files.readString(log));
            if (serving.find()) {
                return new HttpServer(process, URI.create("http://127.0.0.1:" + serving.group(1)), log);
            }
            Thread.sleep(20);
        }
        throw new AssertionError("The server ended: " + Files.readString(log));
    }

    String log() throws IOException {
        return Files.readString(logFile);
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
