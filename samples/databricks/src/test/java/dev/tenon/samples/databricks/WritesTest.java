package dev.tenon.samples.databricks;

import static com.google.common.truth.Truth.assertThat;
import static dev.tenon.samples.databricks.fake.FakeWarehouse.SUBMIT;

import dev.tenon.samples.databricks.fake.Reply;
import dev.tenon.testing.TestClient;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

final class WritesTest extends LocalServer {
    private static final String CREATE = "POST /api/2.2/jobs/create";

    @Override
    Map<String, String> settings() {
        return Map.of("DATABRICKS_ALLOW_WRITES", "true");
    }

    private static Map<String, Object> job(String name) {
        return Map.of("name", name, "notebook_path", "/Shared/etl", "cluster_id", "c1");
    }

    static Stream<Reply> lostAnswers() {
        return Stream.of(Reply.error(503, "TEMPORARILY_UNAVAILABLE", "Try later"), Reply.HANG_UP);
    }

    @Test
    void createJobIsListedAndSuggested() {
        assertThat(client.tools().values().stream()
                        .filter(tool -> !tool.at("/annotations/readOnlyHint").asBoolean(false))
                        .map(tool -> tool.path("name").asString()))
                .containsExactly("execute_dbsql", "create_job");
        assertThat(client.call("create_jb").error()).contains("create_job");
    }

    @Test
    void createsAJobAndKeepsEveryDigitOfItsId() {
        workspace.refuse(CREATE, Reply.throttled(0));

        JsonNode result = call("create_job", job("nightly"));

        assertThat(workspace.assets.jobs("nightly")).hasSize(1);
        JsonNode stored = workspace.assets.jobs("nightly").get(0);
        long id = stored.path("job_id").asLong();
        assertThat(result)
                .isEqualTo(json(
                        "{'job_id': '%1$s', 'url': '%2$s/jobs/%1$s', 'run_now_url': '%2$s/#job/%1$s', 'created': true}"
                                .formatted(id, workspace.url())));
        assertThat(stored.at("/settings/tasks"))
                .isEqualTo(
                        json(
                                "[{'task_key': 'main', 'existing_cluster_id': 'c1', 'notebook_task': {'notebook_path': '/Shared/etl'}}]"));
    }

    @Test
    void aSharedHostIsToldTheWorkspaceInRequestsAndLinks() {
        workspace.shareHost("42");
        assertThat(failure("list_warehouses", Map.of())).contains("DATABRICKS_WORKSPACE_ID");

        for (Map<String, String> named : List.of(
                Map.of("DATABRICKS_HOST", workspace.url() + "/browse?o=42", "DATABRICKS_ALLOW_WRITES", "true"),
                Map.of("DATABRICKS_WORKSPACE_ID", "42", "DATABRICKS_ALLOW_WRITES", "true"))) {
            try (TestClient other = TestClient.connect(server(named))) {
                workspace
                        .warehouse
                        .expect("SELECT 1")
                        .states("RUNNING", "SUCCEEDED")
                        .counts(5);
                JsonNode rows =
                        other.call("execute_dbsql", Map.of("query", "SELECT 1")).json();
                JsonNode job = other.call("create_job", job("nightly")).json();

                String id = job.path("job_id").asString();
                assertThat(rows.path("row_count").asInt()).isEqualTo(5);
                assertThat(job.path("url").asString()).isEqualTo(workspace.url() + "/jobs/" + id + "?o=42");
                assertThat(job.path("run_now_url").asString()).isEqualTo(workspace.url() + "/?o=42#job/" + id);
            }
        }
    }

    @ParameterizedTest
    @MethodSource("lostAnswers")
    void aLostAnswerMakesNoSecondJobEvenIfTheClientCallsAgain(Reply lost) {
        String name = "lost-" + lost.status();
        workspace.obeyButAnswer(CREATE, lost);

        assertThat(failure("create_job", job(name))).contains("may have taken effect");
        assertThat(call("create_job", job(name)).path("created").asBoolean()).isFalse();
        assertThat(workspace.assets.jobs(name)).hasSize(1);
    }

    @Test
    void healthAdmitsThatWritesAreOnWhileTheTokenIsMissing() {
        try (TestClient tokenless =
                TestClient.connect(server(Map.of("DATABRICKS_ALLOW_WRITES", "true", "DATABRICKS_TOKEN", "")))) {
            JsonNode health = tokenless.call("health").json();

            assertThat(health.path("problem").asString()).startsWith("Set DATABRICKS_TOKEN");
            assertThat(health.path("writes_allowed").asBoolean()).isTrue();
        }
    }

    @Test
    void callsAtOnceMakeOneJob() throws Exception {
        List<Future<JsonNode>> calls =
                Stream.generate(() -> begin("create_job", job("race"))).limit(6).toList();
        for (Future<JsonNode> call : calls) {
            call.get();
        }

        assertThat(workspace.assets.jobs("race")).hasSize(1);
    }

    @Test
    void theSameNameWithAnotherNotebookIsAnotherJob() {
        call("create_job", job("twin"));
        call("create_job", Map.of("name", "twin", "notebook_path", "/Shared/other", "cluster_id", "c1"));

        assertThat(workspace.assets.jobs("twin")).hasSize(2);
    }

    @ParameterizedTest
    @MethodSource("lostAnswers")
    void runsAWriteButNeverRepeatsOne(Reply lost) {
        Map<String, Object> delete = Map.of("query", "DELETE FROM t");
        workspace.warehouse.expect("DELETE FROM t").counts(1);
        assertThat(call("execute_dbsql", delete).path("row_count").asInt()).isEqualTo(1);

        workspace.obeyButAnswer(SUBMIT, lost);

        assertThat(failure("execute_dbsql", delete)).contains("may have taken effect");
        assertThat(workspace.calls(SUBMIT)).hasSize(2);
    }
}
