package dev.tenon.samples.databricks;

import static com.google.common.truth.Truth.assertThat;
import static dev.tenon.samples.databricks.Agent.json;

import dev.tenon.samples.databricks.fake.FakeWorkspace;
import dev.tenon.samples.databricks.fake.Reply;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

final class ToolsIT extends LocalServer {
    /** The SDK would fail on this profile, if it read the environment. */
    @Override
    Machine configure(Machine machine) {
        return machine.set("DATABRICKS_CONFIG_PROFILE", "absent").set("DATABRICKS_CONFIG_FILE", "absent.cfg");
    }

    @Test
    void onlyTwoToolsMayWrite() {
        List<String> writers = agent.tools()
                .valueStream()
                .filter(tool -> !tool.at("/annotations/readOnlyHint").asBoolean(false))
                .map(tool -> tool.path("name").asString())
                .toList();

        assertThat(writers).containsExactly("execute_dbsql", "create_job");
    }

    @Test
    void healthAsksNothingOfTheWorkspace() {
        assertThat(agent.call("health", Map.of())).isEqualTo(json("""
                {'status': 'healthy', 'service': 'databricks-mcp', 'databricks_configured': true,
                 'runs_as': 'TOKEN_OWNER', 'writes_allowed': false}"""));
        assertThat(workspace.calls("")).isEmpty();
    }

    @Test
    void listsWarehousesPastAnEmptyPageAndAsksNothingElse() {
        assertThat(agent.call("list_warehouses", Map.of())).isEqualTo(json("""
                {'count': 2, 'warehouses': [
                  {'id': 'abc123', 'name': 'Shared', 'state': 'RUNNING', 'size': 'Small', 'type': 'PRO', 'creator': 'ada',
                   'auto_stop_mins': 10},
                  {'id': 'def456', 'name': 'New'}]}"""));
        assertThat(workspace.calls("")).isEqualTo(workspace.calls("/sql/warehouses"));
    }

    @Test
    void listsRunningClustersUnlessToldOtherwise() {
        assertThat(agent.call("list_clusters", Map.of()).findValuesAsString("id"))
                .containsExactly("c1", "c3");
        assertThat(agent.call("list_clusters", Map.of("status", "terminated")).findValuesAsString("id"))
                .containsExactly("c2");
        assertThat(agent.call("list_clusters", Map.of("status", "ALL"))
                        .path("count")
                        .asInt())
                .isEqualTo(3);
    }

    @Test
    void listsFiles() {
        assertThat(agent.call("list_dbfs_files", Map.of())).isEqualTo(json("""
                {'path': '/', 'count': 2, 'files': [
                  {'path': '/tmp', 'is_dir': true, 'modification_time': 1700000000000},
                  {'path': '/a b&c.csv', 'is_dir': false, 'size': 5000000000, 'modification_time': 1700000000001}]}"""));
        assertThat(agent.call("list_dbfs_files", Map.of("path", "/tmp"))
                        .path("count")
                        .asInt())
                .isEqualTo(0);
        assertThat(agent.failure("list_dbfs_files", Map.of("path", "/é &path=/")))
                .endsWith("exists on path /é &path=/.");
    }

    @Test
    void browsesFromCatalogsToColumns() {
        assertThat(agent.call("list_catalogs", Map.of()).findValuesAsString("name"))
                .containsExactly("main", "samples");
        assertThat(agent.call("list_schemas", Map.of("catalog", "main")).findValuesAsString("name"))
                .containsExactly("sales", "hr");
        assertThat(agent.call("list_tables", Map.of("catalog", "main", "schema", "sales"))
                        .findValuesAsString("name"))
                .containsExactly("orders", "refunds");
        assertThat(agent.call("list_tables", Map.of("catalog", "main", "schema", "sales", "name_contains", "FUND")))
                .isEqualTo(json("{'tables': [{'name': 'refunds', 'type': 'VIEW'}]}"));
        assertThat(agent.call("describe_table", Map.of("catalog", "main", "schema", "sales", "table", "orders"))
                        .path("columns"))
                .isEqualTo(json("""
                        [{'name': 'id', 'type': 'bigint', 'nullable': false},
                         {'name': 'total', 'type': 'decimal(10,2)', 'nullable': true, 'comment': 'In euros'}]"""));
    }

    @Test
    void aTablesNameStaysOneSegmentOfThePath() {
        agent.failure("describe_table", Map.of("catalog", "a", "schema", "b", "table", "c/../d e?f"));

        assertThat(workspace.calls("/tables/a.b.c%2F..%2Fd%20e%3Ff")).hasSize(1);
    }

    @Test
    void createsNoJobWhileWritesAreOff() {
        assertThat(agent.failure("create_job", Map.of("name", "n", "notebook_path", "/n", "cluster_id", "c1")))
                .contains("DATABRICKS_ALLOW_WRITES=true");
        assertThat(workspace.calls("")).isEmpty();
    }

    @Test
    void aTokenFollowsNoRedirect() {
        workspace.refuse("/catalogs", new Reply(302, Map.of(), Map.of("Location", workspace.url() + "/login")));

        assertThat(agent.failure("list_catalogs", Map.of())).contains("Check DATABRICKS_HOST");
        assertThat(workspace.calls("/login")).isEmpty();
    }

    @Test
    void aRefusedTokenIsNamedButNotShown() {
        workspace.refuse("/catalogs", Reply.error(403, "403", "Invalid access token " + FakeWorkspace.TOKEN));

        assertThat(agent.failure("list_catalogs", Map.of())).contains("access token [token]. Set DATABRICKS_TOKEN");
    }

    @Test
    void servesThePrompts() {
        assertThat(agent.prompts()
                        .valueStream()
                        .map(prompt -> prompt.path("name").asString())
                        .toList())
                .containsAtLeast("check_system", "list_files", "ping_google", "get_clusters", "dynamic_status");
        assertThat(agent.prompt("list_files")).startsWith("Call list_dbfs_files for the path /\n");
        assertThat(agent.prompt("dynamic_status"))
                .startsWith("Calls run as: owner@example.com\nWorkspace: " + workspace.url());
    }

    @Test
    void startsWithoutSettingsAndSaysWhatToSet(@TempDir Path home) {
        try (Agent bare = Agent.overStdio(new Machine(home).server())) {
            JsonNode health = bare.call("health", Map.of());

            assertThat(bare.tools()).isEqualTo(agent.tools());
            assertThat(health.path("databricks_configured").asBoolean()).isFalse();
            assertThat(health.path("problem").asString()).startsWith("Set DATABRICKS_HOST");
            assertThat(bare.failure("execute_dbsql", Map.of("query", "SELECT 1")))
                    .startsWith("Set DATABRICKS_HOST");
        }
    }

    @Test
    void readsTheFileInItsFolderAndSeeksNoOtherCredentials(@TempDir Path home) throws Exception {
        Files.writeString(home.resolve(".env.local"), "DATABRICKS_HOST=" + workspace.url());
        Files.writeString(
                home.resolve(".databrickscfg"),
                "[DEFAULT]\nhost=" + workspace.url() + "\ntoken=" + FakeWorkspace.TOKEN);

        Machine.Outcome outcome = new Machine(home).run("call", "list_warehouses");

        assertThat(outcome.exitCode()).isEqualTo(1);
        assertThat(outcome.output()).contains("Set DATABRICKS_TOKEN");
        assertThat(workspace.calls("")).isEmpty();
    }
}
