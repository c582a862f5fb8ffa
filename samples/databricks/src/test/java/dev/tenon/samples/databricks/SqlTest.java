package dev.tenon.samples.databricks;

import static com.google.common.truth.Truth.assertThat;
import static dev.tenon.samples.databricks.fake.FakeWarehouse.SUBMIT;

import dev.tenon.samples.databricks.fake.FakeWarehouse.Statement;
import dev.tenon.samples.databricks.fake.Reply;
import dev.tenon.testing.TestClient;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

final class SqlTest extends LocalServer {
    private static final String TOOL = "execute_dbsql";
    private static final String SQL = "SELECT * FROM t";
    private static final Map<String, Object> QUERY = Map.of("query", SQL);
    private static final Reply DENIED = Reply.error(403, "PERMISSION_DENIED", "Not any more");

    private Statement statement() {
        return workspace.warehouse.expect(SQL);
    }

    @Test
    void keepsDuplicateNamesNullsAndEveryDigit() {
        statement()
                .returns(List.of("id", "id"), List.of(Arrays.asList("12345678901234567890123456789.000000010", null)));

        assertThat(call(TOOL, QUERY)).isEqualTo(json("""
                {'columns': [{'name': 'id', 'type': 'DECIMAL(38,9)'}, {'name': 'id', 'type': 'DECIMAL(38,9)'}],
                 'rows': [['12345678901234567890123456789.000000010', null]], 'row_count': 1, 'truncated': false}"""));
    }

    @Test
    void sendsCatalogAndParametersBesideTheQuery() {
        statement();
        JsonNode parameters = json("[{'name': 'a', 'value': '1; DROP TABLE t', 'type': 'INT'}, {'name': 'b'}]");

        JsonNode result = call(
                TOOL,
                Map.of("query", SQL, "catalog", "main", "schema", "", "warehouse_id", " ", "parameters", parameters));

        JsonNode sent = workspace.calls(SUBMIT).get(0).json();
        assertThat(sent.path("statement").asString()).isEqualTo(SQL);
        assertThat(sent.path("catalog").asString()).isEqualTo("main");
        assertThat(sent.has("schema")).isFalse();
        assertThat(sent.path("parameters")).isEqualTo(parameters);
        assertThat(sent.path("row_limit").asInt()).isEqualTo(100);
        assertThat(result).isEqualTo(json("{'columns': [], 'rows': [], 'row_count': 0, 'truncated': false}"));
    }

    @Test
    void reportsProgressWhileTheWarehouseStarts() {
        statement()
                .states("PENDING", "RUNNING", "NOT_YET_INVENTED", "SUCCEEDED")
                .counts(1);

        var reply = client.call(TOOL, QUERY);

        assertThat(reply.json().path("rows")).isEqualTo(json("[['1']]"));
        assertThat(reply.progress().get(1).message()).startsWith("Waiting for the warehouse");
        assertThat(reply.progress().get(2).message()).startsWith("Running");
    }

    @Test
    void followsChunksAndCallsAnExactFitWhole() {
        statement().counts(5);

        JsonNode result = call(TOOL, Map.of("query", SQL, "limit", 5));

        assertThat(result.path("rows")).isEqualTo(json("[['1'], ['2'], ['3'], ['4'], ['5']]"));
        assertThat(result.path("truncated").asBoolean()).isFalse();
    }

    @Test
    void saysWhichLimitCutTheRows() {
        statement().counts(9);
        JsonNode byRows = call(TOOL, Map.of("query", SQL, "limit", 3));
        statement().counts(9).fitting(1);
        JsonNode byBytes = call(TOOL, QUERY);

        assertThat(byRows.path("row_count").asInt()).isEqualTo(3);
        assertThat(byRows.path("truncated").asBoolean()).isTrue();
        assertThat(byRows.path("note").asString()).contains("limit of 3");
        assertThat(byBytes.path("truncated").asBoolean()).isTrue();
        assertThat(byBytes.path("note").asString()).contains("bytes");
    }

    @Test
    void missingRowsAreAnErrorAndNotAShortResult() {
        statement().counts(5);
        workspace.refuse("/chunks/1", Reply.ok(Map.of()));

        assertThat(failure(TOOL, QUERY))
                .isEqualTo(
                        "The statement succeeded, but its rows could not be read. Databricks sent only 2 of 5 rows.");
    }

    @Test
    void aFailedStatementIsAnErrorWithItsMessage() {
        statement().states("RUNNING", "FAILED");

        assertThat(failure(TOOL, QUERY))
                .isEqualTo("The statement ended as FAILED (SQLSTATE 42P01): [TABLE_OR_VIEW_NOT_FOUND] No `t`.");
        assertThat(workspace.calls("/cancel")).isEmpty();
    }

    @Test
    void aNamedWarehouseWinsOverTheDefault() {
        assertThat(failure(TOOL, Map.of("query", SQL, "warehouse_id", "other")))
                .contains("The warehouse was not found");
    }

    @Test
    void outlastsThrottlingAndPassingFaults() {
        Statement statement = statement().counts(3);
        workspace.refuse(SUBMIT, Reply.throttled(0));
        workspace.refuse(statement.id, Reply.error(500, "INTERNAL_ERROR", "Oops"));
        workspace.refuse("/chunks/1", Reply.HANG_UP, Reply.throttled(0));

        assertThat(call(TOOL, QUERY).path("row_count").asInt()).isEqualTo(3);
        assertThat(workspace.calls(SUBMIT)).hasSize(2);
    }

    @Test
    void faultsWhilePollingDoNotCancelAStatementThatHasTimeLeft() {
        Statement statement = statement().states("RUNNING", "SUCCEEDED").counts(1);
        Reply unavailable = Reply.error(503, "TEMPORARILY_UNAVAILABLE", "Try later");
        workspace.refuse(statement.id, unavailable, unavailable, unavailable, unavailable);

        assertThat(call(TOOL, QUERY).path("row_count").asInt()).isEqualTo(1);
        assertThat(workspace.calls("/cancel")).isEmpty();
    }

    @Test
    void doesNotWaitOutThrottlingThatOutlastsTheCall() {
        workspace.refuse(SUBMIT, Reply.throttled(3600));

        assertThat(failure(TOOL, QUERY)).endsWith("Too many requests. The workspace is busy. Try again later.");
    }

    @Test
    void cancellingTheCallCancelsTheStatement() throws InterruptedException {
        Statement statement = statement().states("RUNNING");
        Future<JsonNode> call = begin(TOOL, QUERY);
        statement.polled.await();

        call.cancel(true);

        statement.cancelled.await();
        assertThat(workspace.calls("/cancel")).hasSize(1);
    }

    @Test
    void aStatementThatCannotBeFollowedIsCancelled() {
        Statement statement = statement().states("RUNNING");
        workspace.refuse(statement.id, DENIED);
        workspace.refuse("/cancel", Reply.error(503, "TEMPORARILY_UNAVAILABLE", "Try later"));

        assertThat(failure(TOOL, QUERY)).contains("Not any more. The statement was cancelled.");
    }

    @Test
    void aStatementThatBeatsItsCancellationGivesItsRows() {
        Statement statement =
                statement().states("RUNNING").afterCancel("SUCCEEDED").counts(3);
        workspace.refuse(statement.id, DENIED);

        assertThat(call(TOOL, QUERY).path("row_count").asInt()).isEqualTo(3);
    }

    @Test
    void aFailedCancellationIsAdmitted() {
        Statement statement = statement().states("RUNNING");
        workspace.refuse(statement.id, DENIED);
        workspace.refuse("/cancel", DENIED);

        assertThat(failure(TOOL, QUERY)).contains(statement.id + " was not confirmed, so it may still run");
    }

    @Test
    void aStatementThatTakesTooLongIsCancelled() {
        Statement statement = statement().states("PENDING");
        try (TestClient hasty =
                TestClient.builder().withoutTasks().connect(server(Map.of("DATABRICKS_TIMEOUT_SECONDS", "3")))) {
            String failure;
            // On a busy machine the time can be up before the statement is even sent.
            do {
                failure = hasty.call(TOOL, QUERY).error();
            } while (statement.polled.getCount() > 0);

            assertThat(failure).startsWith("Databricks did not finish within 3 s. The statement was cancelled.");
            assertThat(failure).contains("the warehouse may still be starting");
            assertThat(statement.cancelled.getCount()).isEqualTo(0);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "DROP TABLE t",
                "SELECT 1; DELETE FROM t",
                "WITH a AS (SELECT 1) INSERT INTO t SELECT * FROM a",
                "EXECUTE IMMEDIATE :text"
            })
    void refusesWhatIsNotPlainlyARead(String sql) {
        assertThat(failure(TOOL, Map.of("query", sql))).contains("DATABRICKS_ALLOW_WRITES=true");
        assertThat(workspace.calls(SUBMIT)).isEmpty();
    }
}
