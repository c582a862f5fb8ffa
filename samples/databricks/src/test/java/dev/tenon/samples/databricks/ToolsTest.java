package dev.tenon.samples.databricks;

import static com.google.common.truth.Truth.assertThat;

import dev.tenon.samples.databricks.fake.FakeWorkspace;
import dev.tenon.samples.databricks.fake.Reply;
import dev.tenon.testing.TestClient;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

final class ToolsTest extends LocalServer {
    @Test
    void onlyTheSqlToolMayWriteWhileWritesAreOff() {
        List<String> writers = client.tools().values().stream()
                .filter(tool -> !tool.at("/annotations/readOnlyHint").asBoolean(false))
                .map(tool -> tool.path("name").asString())
                .toList();

        assertThat(writers).containsExactly("execute_dbsql");
    }

    @Test
    void healthAsksNothingOfTheWorkspace() {
        assertThat(call("health", Map.of())).isEqualTo(json("""
                {'status': 'healthy', 'service': 'databricks-mcp', 'databricks_configured': true,
                 'runs_as': 'TOKEN_OWNER', 'writes_allowed': false}"""));
        assertThat(workspace.calls("")).isEmpty();
    }

    @Test
    void listsWarehousesPastAnEmptyPageAndAsksNothingElse() {
        assertThat(call("list_warehouses", Map.of())).isEqualTo(json("""
                {'count': 2, 'warehouses': [
                  {'id': 'abc123', 'name': 'Shared', 'state': 'RUNNING', 'size': 'Small', 'type': 'PRO', 'creator': 'ada',
                   'auto_stop_mins': 10},
                  {'id': 'def456', 'name': 'New'}]}"""));
        assertThat(workspace.calls("")).isEqualTo(workspace.calls("/sql/warehouses"));
    }

    @Test
    void listsRunningClustersUnlessToldOtherwise() {
        assertThat(call("list_clusters", Map.of()).findValuesAsString("id")).containsExactly("c1", "c3");
        assertThat(call("list_clusters", Map.of("status", "terminated")).findValuesAsString("id"))
                .containsExactly("c2");
        assertThat(call("list_clusters", Map.of("status", "ALL")).path("count").asInt())
                .isEqualTo(3);
    }

    @Test
    void listsFiles() {
        assertThat(call("list_dbfs_files", Map.of())).isEqualTo(json("""
                {'path': '/', 'count': 2, 'files': [
                  {'path': '/tmp', 'is_dir': true, 'modification_time': 1700000000000},
                  {'path': '/a b&c.csv', 'is_dir': false, 'size': 5000000000, 'modification_time': 1700000000001}]}"""));
        assertThat(call("list_dbfs_files", Map.of("path", "/tmp")).path("count").asInt())
                .isEqualTo(0);
        assertThat(failure("list_dbfs_files", Map.of("path", "/é &path=/"))).endsWith("exists on path /é &path=/.");
    }

    @Test
    void browsesFromCatalogsToColumns() {
        assertThat(call("list_catalogs", Map.of()).findValuesAsString("name")).containsExactly("main", "samples");
        assertThat(call("list_schemas", Map.of("catalog", "main")).findValuesAsString("name"))
                .containsExactly("sales", "hr");
        assertThat(call("list_tables", Map.of("catalog", "main", "schema", "sales"))
                        .findValuesAsString("name"))
                .containsExactly("orders", "refunds");
        assertThat(call("list_tables", Map.of("catalog", "main", "schema", "sales", "name_contains", "FUND")))
                .isEqualTo(json("{'tables': [{'name': 'refunds', 'type': 'VIEW'}]}"));
        assertThat(call("describe_table", Map.of("catalog", "main", "schema", "sales", "table", "orders"))
                        .path("columns"))
                .isEqualTo(json("""
                        [{'name': 'id', 'type': 'bigint', 'nullable': false},
                         {'name': 'total', 'type': 'decimal(10,2)', 'nullable': true, 'comment': 'In euros'}]"""));
    }

    @Test
    void aTablesNameStaysOneSegmentOfThePath() {
        failure("describe_table", Map.of("catalog", "a", "schema", "b", "table", "c/../d e?f"));

        assertThat(workspace.calls("/tables/a.b.c%2F..%2Fd%20e%3Ff")).hasSize(1);
    }

    @Test
    void createJobIsUnknownWhileWritesAreOffAndHealthSaysHowToGetIt() {
        assertThat(client.tools()).doesNotContainKey("create_job");
        assertThat(client.call("create_job", Map.of("name", "n", "notebook_path", "/n", "cluster_id", "c1"))
                        .error())
                .contains("Unknown tool");
        assertThat(client.call("create_jb").error()).doesNotContain("create_job");
        assertThat(workspace.calls("")).isEmpty();
        assertThat(client.tools().get("health").path("description").asString())
                .contains("DATABRICKS_ALLOW_WRITES=true");
    }

    @Test
    void aMistypedWritesSettingHidesOnlyCreateJobAndHealthNamesIt() {
        try (TestClient mistyped = TestClient.connect(server(Map.of("DATABRICKS_ALLOW_WRITES", "yes")))) {
            assertThat(mistyped.tools()).isEqualTo(client.tools());
            assertThat(mistyped.call("health").json().path("problem").asString())
                    .isEqualTo("DATABRICKS_ALLOW_WRITES must be true or false.");
        }
    }

    @Test
    void aTokenFollowsNoRedirect() {
        workspace.refuse("/catalogs", new Reply(302, Map.of(), Map.of("Location", workspace.url() + "/login")));

        assertThat(failure("list_catalogs", Map.of())).contains("Check DATABRICKS_HOST");
        assertThat(workspace.calls("/login")).isEmpty();
    }

    @Test
    void aRefusedTokenIsNamedButNotShown() {
        workspace.refuse("/catalogs", Reply.error(403, "403", "Invalid access token " + FakeWorkspace.TOKEN));

        assertThat(failure("list_catalogs", Map.of())).contains("access token [token]. Set DATABRICKS_TOKEN");
    }

    @Test
    void servesThePrompts() {
        assertThat(client.request("prompts/list", Map.of())
                        .result()
                        .path("prompts")
                        .valueStream()
                        .map(prompt -> prompt.path("name").asString())
                        .toList())
                .containsAtLeast("check_system", "list_files", "ping_google", "get_clusters", "dynamic_status");
        assertThat(client.prompt("list_files").text()).startsWith("Call list_dbfs_files for the path /\n");
        assertThat(client.prompt("dynamic_status").text())
                .startsWith("Calls run as: owner@example.com\nWorkspace: " + workspace.url());
    }
}
