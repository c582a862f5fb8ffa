package dev.tenon.samples.drillsite;

import static com.google.common.truth.Truth.assertWithMessage;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.transport.ServerParameters;
import io.modelcontextprotocol.client.transport.StdioClientTransport;
import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.modern.client.transport.StdioMcpClientTransport;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.GetPromptRequest;
import io.modelcontextprotocol.spec.McpSchema.ReadResourceRequest;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The jar as a child process behind one of the SDK's two clients. Results come as JSON, which is the same for both. */
record Agent(
        String instructions,
        Supplier<Object> lister,
        BiFunction<String, Map<String, Object>, Object> caller,
        Function<String, Object> reader,
        BiFunction<String, Map<String, String>, Object> prompter,
        Runnable closer,
        BlockingQueue<String> stderr)
        implements AutoCloseable {
    static final JsonMapper JSON = new JsonMapper();

    enum Client {
        HANDSHAKE,
        MODERN
    }

    static Agent start(Client client, Map<String, String> environment, String... args) {
        List<String> command = Jar.command(args);
        ServerParameters server = ServerParameters.builder(command.get(0))
                .args(command.subList(1, command.size()))
                .env(environment)
                .build();
        return client == Client.HANDSHAKE ? handshake(server) : modern(server);
    }

    private static Agent handshake(ServerParameters server) {
        BlockingQueue<String> stderr = new LinkedBlockingQueue<>();
        var transport = new StdioClientTransport(server, McpJsonDefaults.getMapper());
        transport.setStdErrorHandler(stderr::add);
        var client = McpClient.sync(transport)
                .initializationTimeout(Duration.ofMinutes(1))
                .requestTimeout(Duration.ofMinutes(1))
                .enableCallToolSchemaCaching(true)
                .build();
        return new Agent(
                client.initialize().instructions(),
                client::listTools,
                (tool, arguments) -> client.callTool(
                        CallToolRequest.builder(tool).arguments(arguments).build()),
                uri -> client.readResource(ReadResourceRequest.builder(uri).build()),
                (name, arguments) -> client.getPrompt(GetPromptRequest.builder(name)
                        .arguments(Map.copyOf(arguments))
                        .build()),
                client::closeGracefully,
                stderr);
    }

    private static Agent modern(ServerParameters server) {
        BlockingQueue<String> stderr = new LinkedBlockingQueue<>();
        var transport = StdioMcpClientTransport.builder(server)
                .stderrConsumer(stderr::add)
                .start();
        var client =
                io.modelcontextprotocol.modern.client.McpClient.sync(transport).build();
        return new Agent(
                client.discover().instructions(),
                () -> client.tools().list(),
                (tool, arguments) -> client.tool(tool).arguments(arguments).call(),
                uri -> client.resource(uri).read(),
                (name, arguments) -> client.prompt(name).arguments(arguments).get(),
                transport::close,
                stderr);
    }

    JsonNode tools() {
        return JSON.valueToTree(lister.get()).path("tools");
    }

    /** Returns the structured result of a call that must succeed. */
    JsonNode call(String tool, Map<String, Object> arguments) {
        return call(tool, arguments, false).path("structuredContent");
    }

    /** Returns the message of a call that must fail. */
    String failure(String tool, Map<String, Object> arguments) {
        return call(tool, arguments, true).at("/content/0/text").stringValue();
    }

    JsonNode read(String uri) {
        return JSON.readTree(
                JSON.valueToTree(reader.apply(uri)).at("/contents/0/text").stringValue());
    }

    String prompt(String name, Map<String, String> arguments) {
        return JSON.valueToTree(prompter.apply(name, arguments))
                .at("/messages/0/content/text")
                .stringValue();
    }

    /** Waits for a line on stderr, and returns all that was not yet read, up to and with that line. */
    String logUntil(String text) throws InterruptedException {
        StringBuilder log = new StringBuilder();
        while (log.indexOf(text) < 0) {
            String line = stderr.poll(30, SECONDS);
            assertWithMessage("a line with '%s' after:\n%s", text, log)
                    .that(line)
                    .isNotNull();
            log.append(line).append('\n');
        }
        return log.toString();
    }

    private JsonNode call(String tool, Map<String, Object> arguments, boolean fails) {
        JsonNode result = JSON.valueToTree(caller.apply(tool, arguments));
        assertWithMessage("isError in %s", result)
                .that(result.path("isError").asBoolean(false))
                .isEqualTo(fails);
        return result;
    }

    @Override
    public void close() {
        closer.run();
    }
}
