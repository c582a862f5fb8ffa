package dev.tenon.samples.dbx;

import static com.google.common.truth.Truth.assertThat;

import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.transport.ServerParameters;
import io.modelcontextprotocol.client.transport.StdioClientTransport;
import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.TextContent;
import io.modelcontextprotocol.spec.McpSchema.Tool;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DemoIT {
    @Test
    void theSdksClientCanQueryTheDemo() {
        List<String> command = Jar.command();
        command.add("--demo");
        ServerParameters server =
                ServerParameters.builder(command.remove(0)).args(command).build();
        try (var client = McpClient.sync(new StdioClientTransport(server, McpJsonDefaults.getMapper()))
                .initializationTimeout(Duration.ofMinutes(1))
                .requestTimeout(Duration.ofMinutes(1))
                .build()) {
            assertThat(client.initialize().serverInfo().name()).isEqualTo("dbx");
            assertThat(client.listTools().tools().stream()
                            .filter(tool ->
                                    !Boolean.TRUE.equals(tool.annotations().readOnlyHint()))
                            .map(Tool::name))
                    .containsExactly("dbx_open_table", "dbx_execute_and_show");
            var result = client.callTool(CallToolRequest.builder("dbx_execute_query")
                    .arguments(
                            Map.of("connection_name", "demo", "sql", "SELECT name FROM customers WHERE country = 'DE'"))
                    .build());
            assertThat(Agent.rows(((TextContent) result.content().get(0)).text()))
                    .containsExactly(List.of("Tischlerei Süd"));
        }
    }
}
