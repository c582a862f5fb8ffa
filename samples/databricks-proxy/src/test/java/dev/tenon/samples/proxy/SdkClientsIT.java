package dev.tenon.samples.proxy;

import static com.google.common.truth.Truth.assertThat;

import io.modelcontextprotocol.client.transport.ServerParameters;
import io.modelcontextprotocol.client.transport.StdioClientTransport;
import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.modern.McpSchema.ElicitResult;
import io.modelcontextprotocol.modern.client.transport.StdioMcpClientTransport;
import io.modelcontextprotocol.spec.McpSchema;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

/** The official SDK's two clients, whose class names collide. */
class SdkClientsIT extends Deployment {
    private static final Map<String, Object> ADA = Map.of("name", "Ada");
    private static final Map<String, Object> REGION = Map.of("region", "Zürich");

    private ServerParameters proxy() {
        List<String> command = command();
        return ServerParameters.builder(command.get(0))
                .args(command.subList(1, command.size()))
                .addEnvVar("PATH", cli.path())
                .build();
    }

    @Test
    void handshakeClient() throws Exception {
        CountDownLatch changed = new CountDownLatch(1);
        try (var client = io.modelcontextprotocol.client.McpClient.sync(
                        new StdioClientTransport(proxy(), McpJsonDefaults.getMapper()))
                .capabilities(
                        McpSchema.ClientCapabilities.builder().elicitation().build())
                .elicitation(form -> new McpSchema.ElicitResult(McpSchema.ElicitResult.Action.ACCEPT, ADA))
                .toolsChangeConsumer(tools -> changed.countDown())
                .build()) {
            assertThat(client.initialize().serverInfo().name()).isEqualTo("app");
            assertThat(client.listTools().tools()).hasSize(5);
            assertThat(client.callTool(McpSchema.CallToolRequest.builder("route")
                                    .arguments(REGION)
                                    .build())
                            .toString())
                    .contains("Zürich");
            assertThat(client.callTool(
                                    McpSchema.CallToolRequest.builder("greet").build())
                            .toString())
                    .contains("Hello, Ada");
            assertThat(client.readResource(McpSchema.ReadResourceRequest.builder("notes://a")
                                    .build())
                            .toString())
                    .contains("note a");
            await(() -> {
                app.server.changes().toolListChanged();
                return changed.getCount() == 0;
            });
        }
    }

    @Test
    void modernClient() {
        try (var transport = StdioMcpClientTransport.builder(proxy()).start()) {
            var client = io.modelcontextprotocol.modern.client.McpClient.sync(transport)
                    .formElicitation(form -> ElicitResult.accept(ADA))
                    .build();

            assertThat(client.discover().instructions()).startsWith("A real Tenon server");
            assertThat(client.tools().list().tools()).hasSize(5);
            assertThat(client.tool("route").arguments(REGION).call().toString()).contains("Zürich");
            assertThat(client.tool("greet").call().toString()).contains("Hello, Ada");
            assertThat(client.tool("hold")
                            .progress(step -> app.released.release())
                            .call()
                            .toString())
                    .contains("released");
            assertThat(client.resource("notes://a").read().toString()).contains("note a");
            assertThat(client.prompt("plan").get().toString()).contains("Make a plan");
        }
        assertThat(sent("Zürich")).hasSize(1);
    }
}
