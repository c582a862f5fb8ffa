package dev.tenon.samples.databricks;

import static com.google.common.truth.Truth.assertThat;
import static dev.tenon.samples.databricks.fake.FakeWorkspace.SECRET;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.tenon.samples.databricks.fake.Call;
import dev.tenon.samples.databricks.fake.FakeWarehouse;
import dev.tenon.samples.databricks.fake.FakeWarehouse.Statement;
import dev.tenon.samples.databricks.fake.FakeWorkspace;
import dev.tenon.samples.databricks.fake.Reply;
import io.modelcontextprotocol.modern.client.transport.McpHttpStatusException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Whose rights a call has. The tests send the headers that the platform's gateway would. */
@Timeout(90)
final class IdentityIT {
    private final FakeWorkspace workspace = new FakeWorkspace();

    @TempDir
    Path home;

    private HttpServer server;

    private void start(Machine machine, String... args) throws Exception {
        machine.set("LOG_LEVEL", "TRACE").set("DATABRICKS_DEBUG_HEADERS", "true");
        // The SDK would fail on this profile, if it read the environment.
        machine.set("DATABRICKS_CONFIG_PROFILE", "absent").set("DATABRICKS_CONFIG_FILE", "absent.cfg");
        server = HttpServer.start(machine.server(args), home);
    }

    private Agent user(String name, String... scopes) {
        workspace.grant(name + "-" + SECRET, name, scopes);
        return Agent.overHttp(
                server.url(), Map.of("X-Forwarded-User", name, "X-Forwarded-Access-Token", name + "-" + SECRET));
    }

    @AfterEach
    void noSecretWasLogged() throws Exception {
        server.close();
        workspace.close();
        assertThat(server.log()).contains("DEBUG com.databricks.sdk");
        // SLF4J warns when something uses it before the launcher has given it a provider.
        assertThat(server.log()).doesNotContain("SLF4J");
        assertThat(server.log()).doesNotContain("-" + SECRET);
    }

    @Test
    void onAppsACallHasOnlyItsCallersRights() throws Exception {
        start(Machine.apps(home, workspace).set("DATABRICKS_TOKEN", FakeWorkspace.TOKEN));

        ExecutorService threads = Executors.newCachedThreadPool();
        List<Future<String>> answers = IntStream.range(0, 8)
                .mapToObj(n -> threads.submit(() -> user("user" + n).prompt("dynamic_status")))
                .toList();
        threads.shutdown();
        for (int n = 0; n < answers.size(); n++) {
            assertThat(answers.get(n).get()).startsWith("Calls run as: user" + n + "\n");
        }

        Agent ada = user("ada", "sql");
        assertThat(ada.call("list_warehouses", Map.of()).path("count").asInt()).isEqualTo(2);
        assertThat(ada.failure("list_catalogs", Map.of())).contains("add the scope catalog.catalogs:read");
        assertThat(ada.failure("list_clusters", Map.of())).contains("DATABRICKS_RUN_AS=app");

        workspace.expire("ada-" + SECRET);
        assertThat(ada.failure("list_warehouses", Map.of())).endsWith("[token]. Your sign-in has expired. Call again.");

        Agent tokenless = Agent.overHttp(server.url(), Map.of("X-Forwarded-User", "bo"));
        assertThat(tokenless.failure("list_warehouses", Map.of())).contains("turn on user authorization");

        Agent stranger = Agent.overHttp(server.url(), Map.of());
        assertThat(assertThrows(McpHttpStatusException.class, stranger::tools).statusCode())
                .isEqualTo(401);

        assertThat(workspace.calls("/token")).isEmpty();
        assertThat(workspace.calls("").stream().map(Call::credential).toList()).doesNotContain(FakeWorkspace.TOKEN);
    }

    @Test
    void aTaskGoesOnWithItsOwnCallersRenewedToken() throws Exception {
        start(Machine.apps(home, workspace).set("DATABRICKS_SQL_WAREHOUSE_ID", FakeWarehouse.ID));
        Statement statement = workspace.warehouse.expect("SELECT 1").states("RUNNING");
        for (String token : List.of("first", "renewed", "others")) {
            workspace.grant(token + "-" + SECRET, token, "sql");
        }
        Map<String, Object> call = Map.of("name", "execute_dbsql", "arguments", Map.of("query", "SELECT 1"));
        String id = post("ada", "first", "tools/call", "execute_dbsql", call)
                .at("/result/taskId")
                .asString();
        statement.polled.await();

        post("ada", "renewed", "tasks/get", id, Map.of("taskId", id));
        assertThat(post("bo", "others", "tasks/get", id, Map.of("taskId", id)).has("error"))
                .isTrue();
        int polls = workspace.calls(statement.id).size();
        while (workspace.calls(statement.id).size() < polls + 2) {
            Thread.sleep(10);
        }

        assertThat(workspace.calls("").stream().map(Call::credential).distinct().toList())
                .containsExactly("first-" + SECRET, "renewed-" + SECRET);
        assertThat(workspace.calls(statement.id).get(polls + 1).credential()).isEqualTo("renewed-" + SECRET);
    }

    /** A request that opts in to tasks, which the SDK's client cannot follow. */
    private JsonNode post(String user, String token, String method, String name, Map<String, Object> params)
            throws Exception {
        Map<String, Object> all = new HashMap<>(params);
        all.put(
                "_meta",
                Map.of(
                        "io.modelcontextprotocol/protocolVersion",
                        "2026-07-28",
                        "io.modelcontextprotocol/clientCapabilities",
                        Map.of("extensions", Map.of("io.modelcontextprotocol/tasks", Map.of()))));
        JsonNode body = Agent.tree(Map.of("jsonrpc", "2.0", "id", 1, "method", method, "params", all));
        HttpRequest request = HttpRequest.newBuilder(URI.create(server.url() + "/mcp/"))
                .headers("Content-Type", "application/json", "Accept", "application/json")
                .headers("MCP-Protocol-Version", "2026-07-28", "Mcp-Method", method, "Mcp-Name", name)
                .headers("X-Forwarded-User", user, "X-Forwarded-Access-Token", token + "-" + SECRET)
                .POST(HttpRequest.BodyPublishers.ofString(body.toString()))
                .build();
        return JsonMapper.shared()
                .readTree(HttpClient.newHttpClient()
                        .send(request, HttpResponse.BodyHandlers.ofString())
                        .body());
    }

    @Test
    void asTheAppACallHasTheAppsRenewedTokenAndNeverTheCallers() throws Exception {
        start(Machine.apps(home, workspace).set("DATABRICKS_RUN_AS", "app"));
        Agent ada = user("ada", "all-apis");

        workspace.refuse("/token", Reply.error(401, "invalid_client", "Disabled"));
        String refusal = ada.failure("list_clusters", Map.of());
        assertThat(refusal).startsWith("The app's service principal could not sign in");
        assertThat(refusal).doesNotContain(FakeWorkspace.CLIENT_SECRET);
        assertThat(workspace.calls("/clusters/list")).isEmpty();

        assertThat(ada.prompt("dynamic_status")).startsWith("Calls run as: " + FakeWorkspace.CLIENT_ID);
        assertThat(ada.call("list_clusters", Map.of()).path("count").asInt()).isEqualTo(2);
        // The refused sign-in, the short-lived token, and the one that is then kept.
        assertThat(workspace.calls("/token")).hasSize(3);
    }

    @Test
    void elsewhereForwardedHeadersMeanNothing() throws Exception {
        start(
                Machine.local(home, workspace).set("DATABRICKS_APP_NAME", "team-tools"),
                "--transport",
                "http",
                "--port",
                "0");

        assertThat(user("ada", "all-apis").prompt("dynamic_status")).startsWith("Calls run as: owner@example.com");
        assertThat(server.log()).doesNotContain("every interface");
    }
}
