package dev.tenon.samples.databricks;

import static com.google.common.truth.Truth.assertWithMessage;

import io.modelcontextprotocol.client.transport.ServerParameters;
import io.modelcontextprotocol.modern.client.McpClient;
import io.modelcontextprotocol.modern.client.McpSyncClient;
import io.modelcontextprotocol.modern.client.transport.HttpClientMcpTransport;
import io.modelcontextprotocol.modern.client.transport.McpClientTransport;
import io.modelcontextprotocol.modern.client.transport.McpHttpRequestCustomizer;
import io.modelcontextprotocol.modern.client.transport.StdioMcpClientTransport;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The MCP SDK's client of the newest revision, for a server in another process. */
final class Agent implements AutoCloseable {
    final List<String> progress = new CopyOnWriteArrayList<>();

    private final McpClientTransport transport;
    private final McpSyncClient client;

    private Agent(McpClientTransport transport) {
        this.transport = transport;
        this.client =
                McpClient.sync(transport).roundTimeout(Duration.ofMinutes(1)).build();
    }

    static Agent overStdio(List<String> command) {
        return new Agent(StdioMcpClientTransport.builder(parameters(command))
                .stderrConsumer(System.err::println)
                .start());
    }

    static Agent overHttp(URI server, Map<String, String> extraHeaders) {
        return new Agent(HttpClientMcpTransport.builder(server + "/mcp/")
                .requestCustomizer(McpHttpRequestCustomizer.fromSync(
                        (request, headers, context) -> extraHeaders.forEach(headers::set)))
                .build());
    }

    static ServerParameters parameters(List<String> command) {
        return ServerParameters.builder(command.get(0))
                .args(command.subList(1, command.size()))
                .build();
    }

    /** Goes through text, so that numbers compare equal whatever their Java type was. */
    static JsonNode tree(Object value) {
        return JsonMapper.shared().readTree(JsonMapper.shared().writeValueAsString(value));
    }

    JsonNode tools() {
        return tree(client.tools().list()).path("tools");
    }

    String prompt(String name) {
        return tree(client.prompt(name).get()).at("/messages/0/content/text").asString();
    }

    /** Returns the structured result of a call that must succeed. */
    JsonNode call(String tool, Map<String, Object> arguments) {
        return call(tool, arguments, false).path("structuredContent");
    }

    /** Returns the message of a call that must fail. */
    String failure(String tool, Map<String, Object> arguments) {
        return call(tool, arguments, true).at("/content/0/text").asString();
    }

    /** Starts a call that must succeed. Cancelling the future cancels the call. */
    Future<JsonNode> begin(String tool, Map<String, Object> arguments) {
        FutureTask<JsonNode> task = new FutureTask<>(() -> call(tool, arguments));
        new Thread(task).start();
        return task;
    }

    private JsonNode call(String tool, Map<String, Object> arguments, boolean fails) {
        JsonNode result = tree(client.tool(tool)
                .arguments(arguments)
                .progress(report -> progress.add(report.message()))
                .call());
        assertWithMessage("isError in %s", result)
                .that(result.path("isError").asBoolean(false))
                .isEqualTo(fails);
        return result;
    }

    @Override
    public void close() {
        if (transport instanceof StdioMcpClientTransport child) {
            child.close();
        }
    }
}
