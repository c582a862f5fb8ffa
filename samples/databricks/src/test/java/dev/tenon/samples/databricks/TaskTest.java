package dev.tenon.samples.databricks;

import static com.google.common.truth.Truth.assertThat;

import dev.tenon.samples.databricks.fake.FakeWarehouse.Statement;
import dev.tenon.testing.TestClient;
import dev.tenon.testing.TestTask;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** {@code execute_dbsql} for a client that has opted in to tasks. */
final class TaskTest extends LocalServer {
    private static final String TOOL = "execute_dbsql";
    private static final String SQL = "SELECT 1";
    private static final Map<String, Object> QUERY = Map.of("query", SQL);

    @Test
    void aStatementOutlastsTheTimeOfACall() {
        // The pauses between these polls add up to more than a second.
        workspace
                .warehouse
                .expect(SQL)
                .states("PENDING", "RUNNING", "RUNNING", "RUNNING", "SUCCEEDED")
                .counts(3);

        try (TestClient patient = TestClient.connect(server(Map.of("DATABRICKS_TIMEOUT_SECONDS", "1")))) {
            assertThat(patient.startTask(TOOL, QUERY)
                            .await()
                            .json()
                            .path("row_count")
                            .asInt())
                    .isEqualTo(3);
        }
    }

    @Test
    void progressIsTheStatusAndCancellingTheTaskCancelsTheStatement() throws InterruptedException {
        Statement statement = workspace.warehouse.expect(SQL).states("PENDING");
        try (TestClient patient = TestClient.connect(server(Map.of()))) {
            TestTask task = patient.startTask(TOOL, QUERY);
            while (!task.statusMessage().startsWith("Waiting for the warehouse")) {
                Thread.sleep(10);
            }

            task.cancel();

            statement.cancelled.await();
            assertThat(task.status()).isEqualTo("cancelled");
        }
    }

    @Test
    void aTaskHasATimeOfItsOwn() {
        Statement statement = workspace.warehouse.expect(SQL).states("RUNNING");
        try (TestClient hasty = TestClient.connect(server(Map.of("DATABRICKS_TASK_TIMEOUT_SECONDS", "2")))) {
            String failure;
            // On a busy machine the time can be up before the statement is even sent.
            do {
                failure = hasty.startTask(TOOL, QUERY).await().error();
            } while (statement.polled.getCount() > 0);

            assertThat(failure).startsWith("Databricks did not finish within 2 s. The statement was cancelled.");
        }
    }
}
