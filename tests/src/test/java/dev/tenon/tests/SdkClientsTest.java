package dev.tenon.tests;

import static com.google.common.truth.Truth.assertThat;

import io.modelcontextprotocol.client.transport.ServerParameters;
import io.modelcontextprotocol.client.transport.StdioClientTransport;
import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.modern.client.transport.StdioMcpClientTransport;
import io.modelcontextprotocol.spec.McpSchema;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

/** The official SDK's two clients, whose class names collide. */
class SdkClientsTest {
    private static final Map<String, Object> WORDS = Map.of("words", List.of("a", "b"), "limit", 5);
    private static final Map<String, Object> SUMMARY = Map.of("count", 2, "joined", "a+b");

    private static ServerParameters showcase() {
        List<String> command = Launch.showcase().command();
        return ServerParameters.builder(command.get(0))
                .args(command.subList(1, command.size()))
                .build();
    }

    @Test
    void handshakeClient() {
        try (var client = io.modelcontextprotocol.client.McpClient.sync(
                        new StdioClientTransport(showcase(), McpJsonDefaults.getMapper()))
                .enableCallToolSchemaCaching(true)
                .build()) {
            assertThat(client.initialize().serverInfo().name()).isEqualTo("showcase");
            assertThat(client.listTools().tools().stream()
                            .map(McpSchema.Tool::name)
                            .toList())
                    .contains("join");
            assertThat(client.callTool(McpSchema.CallToolRequest.builder("join")
                                    .arguments(WORDS)
                                    .build())
                            .structuredContent())
                    .isEqualTo(SUMMARY);
            assertThat(client.callTool(
                                    McpSchema.CallToolRequest.builder("media").build())
                            .content())
                    .hasSize(5);
            assertThat(client.readResource(McpSchema.ReadResourceRequest.builder("notes://a")
                                    .build())
                            .contents()
                            .toString())
                    .contains("note a");
            assertThat(client.getPrompt(McpSchema.GetPromptRequest.builder("talk")
                                    .arguments(Map.of("turns", "3"))
                                    .build())
                            .messages())
                    .hasSize(2);
        }
    }

    @Test
    void modernClient() {
        try (var transport = StdioMcpClientTransport.builder(showcase()).start()) {
            var client = io.modelcontextprotocol.modern.client.McpClient.sync(transport)
                    .build();
            List<Double> progress = new CopyOnWriteArrayList<>();

            assertThat(client.discover().instructions()).isEqualTo("Shows one of everything.");
            assertThat(client.tools().list().tools().stream()
                            .map(tool -> tool.name())
                            .toList())
                    .contains("join");
            assertThat(client.tool("join").arguments(WORDS).call().structuredContent())
                    .isEqualTo(SUMMARY);
            assertThat(client.tool("media").call().content()).hasSize(5);
            client.tool("count").progress(step -> progress.add(step.progress())).call();
            assertThat(progress).containsExactly(1.0, 2.0).inOrder();
            assertThat(client.resource("notes://a").read().contents().toString())
                    .contains("note a");
            assertThat(client.prompt("talk")
                            .arguments(Map.of("turns", "3"))
                            .get()
                            .messages())
                    .hasSize(2);
        }
    }
}
