package dev.tenon.samples.drillsite;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;

/** The jar's {@code api} command, as a child process on a free port. */
final class RunningApi implements AutoCloseable {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    final String url;
    private final Process process;
    private final BufferedReader accessLog;

    RunningApi(Path notes) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(Jar.command("api", "--port", "0", "--notes", notes.toString()));
        builder.environment().put("DRILLSITE_API_KEY", Jar.KEY);
        process = builder.redirectError(Redirect.DISCARD).start();
        accessLog = process.inputReader(UTF_8);
        String greeting = accessLog.readLine();
        assertThat(greeting).startsWith("Listening on http://127.0.0.1:");
        url = greeting.substring("Listening on ".length());
    }

    /** Returns the access log since the last time. A marker request shows where it ends. */
    List<String> newRequests() throws Exception {
        String marker = "/docs?" + UUID.randomUUID();
        get(marker);
        return accessLog.lines().takeWhile(line -> !line.contains(marker)).toList();
    }

    HttpResponse<String> get(String path) throws Exception {
        return send(request(path).header("X-API-Key", Jar.KEY));
    }

    HttpResponse<String> post(String path, String body) throws Exception {
        return send(request(path).header("X-API-Key", Jar.KEY).POST(BodyPublishers.ofString(body)));
    }

    HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create(url + path));
    }

    static HttpResponse<String> send(HttpRequest.Builder request) throws Exception {
        return HTTP.send(request.build(), BodyHandlers.ofString());
    }

    /** Kills the process, as a crash would. */
    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
