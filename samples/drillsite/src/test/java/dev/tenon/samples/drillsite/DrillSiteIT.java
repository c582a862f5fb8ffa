package dev.tenon.samples.drillsite;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.transport.ServerParameters;
import io.modelcontextprotocol.client.transport.StdioClientTransport;
import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.modern.client.transport.StdioMcpClientTransport;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.GetPromptRequest;
import io.modelcontextprotocol.spec.McpSchema.ReadResourceRequest;
import io.modelcontextprotocol.spec.McpSchema.Resource;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The whole way: an MCP client, the jar as a server, HTTP, the jar as the backend. */
@Timeout(120)
class DrillSiteIT {
    @AutoClose
    private RunningApi api;

    private Map<String, String> environment;

    @BeforeEach
    void start(@TempDir Path temp) throws IOException {
        api = new RunningApi(temp.resolve("notes.json"));
        environment = Map.of("DRILLSITE_API_URL", api.url + "/", "DRILLSITE_API_KEY", Jar.KEY, "LOG_LEVEL", "TRACE");
    }

    @Test
    void theSdksHandshakeClientTakesEveryKindOfAnswer() {
        try (var client = McpClient.sync(new StdioClientTransport(server(), McpJsonDefaults.getMapper()))
                .initializationTimeout(Duration.ofMinutes(1))
                .requestTimeout(Duration.ofMinutes(1))
                .enableCallToolSchemaCaching(true)
                .build()) {
            GetPromptRequest plan = GetPromptRequest.builder("drill_plan")
                    .arguments(Map.of("top_n", "4"))
                    .build();

            assertThat(client.initialize().instructions()).startsWith("Finds drill targets");
            assertThat(client.listTools().tools()).hasSize(4);
            assertThat(client.getPrompt(plan).toString()).contains("top_n=4");
            assertToolsAndResourcesAgree(
                    (tool, arguments) -> tree(client.callTool(
                            CallToolRequest.builder(tool).arguments(arguments).build())),
                    uri -> contents(
                            client.readResource(ReadResourceRequest.builder(uri).build())));
        }
    }

    @Test
    void theSdksModernClientTakesEveryKindOfAnswer() {
        try (var transport = StdioMcpClientTransport.builder(server()).start()) {
            var client = io.modelcontextprotocol.modern.client.McpClient.sync(transport)
                    .build();

            assertThat(client.discover().instructions()).startsWith("Finds drill targets");
            assertThat(client.tools().list().tools()).hasSize(4);
            assertThat(client.prompt("drill_plan")
                            .arguments(Map.of("top_n", "4"))
                            .get()
                            .toString())
                    .contains("top_n=4");
            assertToolsAndResourcesAgree(
                    (tool, arguments) ->
                            tree(client.tool(tool).arguments(arguments).call()),
                    uri -> contents(client.resource(uri).read()));
        }
    }

    @Test
    void aHostThatConnectedWhileTheApiFailedGetsTheZonesOnceItAnswers() throws Exception {
        BlockingQueue<List<Resource>> newLists = new LinkedBlockingQueue<>();
        try (FakeApi flaky = new FakeApi()) {
            flaky.will(FakeApi.answer(503, "{}"));
            environment = Map.of("DRILLSITE_API_URL", flaky.url().toString());
            try (var client = McpClient.sync(new StdioClientTransport(server(), McpJsonDefaults.getMapper()))
                    .initializationTimeout(Duration.ofMinutes(1))
                    .requestTimeout(Duration.ofMinutes(1))
                    .resourcesChangeConsumer(newLists::add)
                    .build()) {
                assertThat(client.initialize().capabilities().resources().listChanged())
                        .isTrue();
                assertThat(client.listResources().resources().stream().map(Resource::uri))
                        .containsExactlyElementsIn(FailuresTest.FIXED_RESOURCES);

                flaky.will(FakeApi.answer(200, api.get("/zones").body()));
                client.callTool(CallToolRequest.builder("list_zones").build());

                assertThat(newLists.take().stream().map(Resource::uri)).containsAtLeast("zones://all", "zones://Z-001");
            }
        }
    }

    @Test
    void bothSidesLogACallButNotTheKey() throws Exception {
        String output =
                Jar.run(environment, "call", "get_zone", "zone_id=Z-002").output();

        assertThat(output).contains("GET " + api.url + "/zones/Z-002 -> 200");
        assertThat(output).doesNotContain(Jar.KEY);
        assertThat(api.newRequests()).containsExactly("GET /zones/Z-002 200");
    }

    /** The SDK's clients also check each structured result against the listed schema. */
    private static void assertToolsAndResourcesAgree(
            BiFunction<String, Map<String, Object>, JsonNode> call, Function<String, JsonNode> read) {
        JsonNode zone = call.apply("add_field_note", Map.of("zone_id", "Z-003", "note", "Gossan 🪨"))
                .path("structuredContent");
        JsonNode missing = call.apply("get_zone", Map.of("zone_id", "Z-999"));

        assertThat(zone.at("/untrusted_field_notes/0").stringValue()).isEqualTo("Gossan 🪨");
        assertThat(call.apply("get_zone", Map.of("zone_id", "Z-003")).path("structuredContent"))
                .isEqualTo(zone);
        assertThat(read.apply("zones://Z-003")).isEqualTo(zone);
        assertThat(call.apply("list_zones", Map.of()).at("/structuredContent/result"))
                .isEqualTo(read.apply("zones://all"));
        assertThat(call.apply("rank_zones", Map.of("top_n", 2)).at("/structuredContent/result"))
                .hasSize(2);
        assertThat(missing.path("isError").booleanValue()).isTrue();
        assertThat(missing.at("/content/0/text").stringValue()).startsWith("There is no zone Z-999.");
        assertThat(assertThrows(RuntimeException.class, () -> read.apply("zones://Z-999")))
                .hasMessageThat()
                .ignoringCase()
                .contains("not found");
    }

    private ServerParameters server() {
        List<String> command = Jar.command();
        return ServerParameters.builder(command.remove(0))
                .args(command)
                .env(environment)
                .build();
    }

    /** The two clients have result types of their own, which are the same as JSON. */
    private static JsonNode tree(Object result) {
        return JsonMapper.shared().valueToTree(result);
    }

    private static JsonNode contents(Object resource) {
        return JsonMapper.shared()
                .readTree(tree(resource).at("/contents/0/text").stringValue());
    }
}
