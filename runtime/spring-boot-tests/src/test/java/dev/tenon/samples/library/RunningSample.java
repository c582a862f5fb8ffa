package dev.tenon.samples.library;

import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The process of a copy of the sample. */
record RunningSample(Process process, Path log) implements AutoCloseable {
    private static final Pattern STARTED = Pattern.compile("(?s)Tomcat started on port (\\d+).*ACCEPTING_TRAFFIC");

    static RunningSample start(SampleCopy copy) throws IOException {
        Path log = copy.root().resolve("application.log");
        ProcessBuilder java = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-jar",
                        copy.jar().toString(),
                        "--server.port=0",
                        "--logging.level.org.springframework.boot.availability=debug")
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        java.environment().putAll(Map.of("READER_PASSWORD", "reader", "LIBRARIAN_PASSWORD", "librarian"));
        return new RunningSample(java.start(), log);
    }

    /** Waits for the start, and signs the official client in. */
    McpSyncClient connect(String user) throws IOException, InterruptedException {
        Matcher started = STARTED.matcher("");
        while (!started.reset(Files.readString(log)).find()) {
            assertWithMessage("%s", Files.readString(log))
                    .that(process.waitFor(100, TimeUnit.MILLISECONDS))
                    .isFalse();
        }
        String credentials = Base64.getEncoder().encodeToString((user + ":" + user).getBytes(UTF_8));
        McpSyncClient client = McpClient.sync(HttpClientStreamableHttpTransport.builder(
                                "http://127.0.0.1:" + started.group(1))
                        .requestBuilder(HttpRequest.newBuilder().header("Authorization", "Basic " + credentials))
                        .build())
                .requestTimeout(Duration.ofMinutes(1))
                .build();
        client.initialize();
        return client;
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
