package dev.tenon.samples.databricks;

import static com.google.common.truth.Truth.assertThat;
import static dev.tenon.samples.databricks.fake.FakeWarehouse.SUBMIT;

import dev.tenon.samples.databricks.fake.Call;
import dev.tenon.samples.databricks.fake.FakeWarehouse.Statement;
import dev.tenon.samples.databricks.fake.FakeWorkspace;
import dev.tenon.samples.databricks.fake.Reply;
import dev.tenon.samples.proxy.fake.FakeCli;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.transport.StdioClientTransport;
import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** MCP client, proxy, gateway, server, Databricks SDK and workspace. */
@Timeout(120)
final class EndToEndIT {
    private static final String TOOL = "execute_dbsql";

    private Deployed app;
    private FakeWorkspace workspace;

    @BeforeEach
    void deploy(@TempDir Path folder) throws Exception {
        app = new Deployed(folder);
        workspace = app.workspace;
    }

    @AfterEach
    void stop() throws Exception {
        app.close();
        assertThat(app.server.log()).doesNotContain(FakeCli.TOKEN_PREFIX);
    }

    @Test
    void aMemberSignsInAndRunsSlowThrottledFailedAndCancelledStatements() throws Exception {
        app.cli.auth.signOut();
        workspace
                .warehouse
                .expect("SELECT n")
                .states("PENDING", "RUNNING", "SUCCEEDED")
                .counts(3);
        workspace.warehouse.expect("SELECT bad").states("FAILED");
        Statement endless = workspace.warehouse.expect("SELECT endless").states("RUNNING");
        workspace.refuse(SUBMIT, Reply.throttled(0));

        try (Agent agent = Agent.overStdio(app.proxy())) {
            assertThat(agent.call(TOOL, Map.of("query", "SELECT n")).path("rows"))
                    .isEqualTo(Agent.tree(List.of(List.of("1"), List.of("2"), List.of("3"))));
            assertThat(agent.progress.get(0)).startsWith("Waiting for the warehouse");

            Future<JsonNode> call = agent.begin(TOOL, Map.of("query", "SELECT endless"));
            endless.polled.await();
            assertThat(agent.failure(TOOL, Map.of("query", "SELECT bad"))).contains("TABLE_OR_VIEW_NOT_FOUND");
            call.cancel(true);
            endless.cancelled.await();
        }
        assertThat(app.cli.auth.calls()).contains("auth login --host " + workspace.url() + " --profile=team");
    }

    @Test
    void anOlderClientsSessionOutlivesItsFirstToken() throws Exception {
        CallToolRequest catalogs = CallToolRequest.builder("list_catalogs").build();
        workspace.warehouse.expect("SELECT n").counts(3);

        try (var client = McpClient.sync(
                        new StdioClientTransport(Agent.parameters(app.proxy()), McpJsonDefaults.getMapper()))
                .initializationTimeout(Duration.ofMinutes(1))
                .requestTimeout(Duration.ofMinutes(1))
                .enableCallToolSchemaCaching(true)
                .build()) {
            assertThat(client.initialize().serverInfo().name()).isEqualTo("databricks-mcp");
            assertThat(Agent.tree(client.callTool(catalogs).structuredContent()).findValuesAsString("name"))
                    .containsExactly("main", "samples");

            app.cli.auth.revokeTokens();
            workspace.expire(FakeCli.TOKEN_PREFIX + 1);

            CallToolRequest query = CallToolRequest.builder(TOOL)
                    .arguments(Map.of("query", "SELECT n"))
                    .build();
            assertThat(Agent.tree(client.callTool(query).structuredContent())
                            .path("row_count")
                            .asInt())
                    .isEqualTo(3);
        }
        assertThat(workspace.calls("").stream().map(Call::credential).distinct().toList())
                .containsExactly(FakeCli.TOKEN_PREFIX + 1, FakeCli.TOKEN_PREFIX + 2)
                .inOrder();
    }

    @Test
    void theCheckGoesBothWaysToTheWorkspace() throws Exception {
        app.laptop.set("DATABRICKS_HOST", workspace.url()).set("DATABRICKS_APP_NAME", "team-tools");

        Machine.Outcome outcome = app.laptop.run("check");

        assertThat(outcome.output())
                .containsMatch("Directly: OK. \\d+ tools, \\d+ prompts. Calls run as: user@example.com");
        assertThat(outcome.output()).containsMatch("Through the proxy: OK. .* user@example.com");
        assertThat(outcome.output()).doesNotContain(FakeCli.TOKEN_PREFIX);
        assertThat(outcome.exitCode()).isEqualTo(0);
    }
}
