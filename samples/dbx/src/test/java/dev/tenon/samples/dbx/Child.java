package dev.tenon.samples.dbx;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** A server as a child process. Its environment is bare, so it can reach no real keyring or DBX. */
class Child extends Agent {
    private final Process process;
    private final BufferedReader replies;
    private final Writer requests;
    private final Path log;
    private int lastId;

    Child(List<String> command, Folder folder, Map<String, String> environment) throws IOException {
        log = Files.createTempFile(folder.path().getParent(), "stderr", ".log");
        ProcessBuilder builder = new ProcessBuilder(command).redirectError(log.toFile());
        builder.environment().clear();
        builder.environment().putAll(bareEnvironment(folder));
        builder.environment().putAll(environment);
        process = builder.start();
        replies = process.inputReader(UTF_8);
        requests = process.outputWriter(UTF_8);
        Map<String, String> client = Map.of("name", "test", "version", "1");
        request("initialize", Map.of("protocolVersion", "2025-11-25", "capabilities", Map.of(), "clientInfo", client));
        send(Map.of("jsonrpc", "2.0", "method", "notifications/initialized"));
    }

    static Map<String, String> bareEnvironment(Folder folder) {
        String path = folder.path().toString();
        return Map.of("DBX_DATA_DIR", path, "HOME", path, "PATH", path, "LANG", "C.UTF-8", "LOG_LEVEL", "TRACE");
    }

    @Override
    Answer ask(String tool, Map<String, ?> arguments) {
        JsonNode result = request("tools/call", Map.of("name", tool, "arguments", arguments));
        return new Answer(
                result.path("isError").asBoolean(false),
                result.at("/content/0/text").stringValue());
    }

    /** Does not wait for the answer. */
    void startQuery(String connection, String sql) {
        Map<String, String> arguments = Map.of("connection_name", connection, "sql", sql);
        start("tools/call", Map.of("name", "dbx_execute_query", "arguments", arguments));
    }

    void kill() {
        process.destroyForcibly();
    }

    String log() throws IOException {
        return Files.readString(log);
    }

    final JsonNode request(String method, Map<String, ?> params) {
        int id = start(method, params);
        try {
            String line = replies.readLine();
            assertWithMessage("a reply, after this log:\n%s", log()).that(line).isNotNull();
            JsonNode reply = JSON.readTree(line);
            assertThat(reply.path("id").asInt()).isEqualTo(id);
            return reply.required("result");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private int start(String method, Map<String, ?> params) {
        send(Map.of("jsonrpc", "2.0", "id", ++lastId, "method", method, "params", params));
        return lastId;
    }

    private void send(Map<String, ?> message) {
        try {
            requests.write(JSON.writeValueAsString(message) + "\n");
            requests.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
    }
}
