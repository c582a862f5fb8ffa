package dev.tenon.tasks;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.tenon.Caller;
import dev.tenon.Interceptor;
import dev.tenon.Outcome;
import dev.tenon.Server;
import dev.tenon.ServerSettings;
import dev.tenon.spi.settings.UsageException;
import dev.tenon.testing.TestClient;
import dev.tenon.testing.TestTask;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sqlite.SQLiteDataSource;

/** The same in a database, and what only a database can do. */
class SqliteTasksTest extends TasksTest {
    @TempDir
    Path folder;

    private final AtomicBoolean down = new AtomicBoolean();

    private DataSource database() {
        SQLiteDataSource source = new SQLiteDataSource() {
            @Override
            public Connection getConnection() throws SQLException {
                if (down.get()) {
                    throw new SQLException("The disk is away");
                }
                return super.getConnection();
            }
        };
        source.setUrl("jdbc:sqlite:" + folder.resolve("tasks.db"));
        source.setSynchronous("OFF");
        return source;
    }

    @Override
    Tasks store() {
        return Tasks.storedIn(database());
    }

    private void execute(String sql) throws SQLException {
        try (Connection connection = database().getConnection();
                Statement statement = connection.createStatement()) {
            statement.executeUpdate(sql);
        }
    }

    @Test
    void aRestartKeepsResultsAndFailsWhatItCutOff() throws InterruptedException {
        Server first = server(store());
        TestTask done = as("ada", first).startTask("later", Map.of());
        assertThat(done.await().text()).isEqualTo("later");
        TestTask cut = as("ada", first).startTask("build", Map.of());
        workshop.begun.acquire();
        first.close();
        workshop.cancellations.acquire();

        TestClient ada = as("ada", server(store()));
        assertThat(get(ada, done.id()).result().at("/result/content/0/text").asString())
                .isEqualTo("later");
        assertThat(get(ada, cut.id()).result().at("/error/message").asString())
                .startsWith("The server stopped before the task finished. It may have acted");
        assertThat(workshop.runs.get()).isEqualTo(1);
    }

    @Test
    void aLiveTaskOutlastsItsLeaseAndIsCancelledThroughAnotherProcess() throws InterruptedException {
        Tasks store = store().withLease(Duration.ofSeconds(2));
        TestTask task = as("ada", server(store)).startTask("build", Map.of());
        TestClient other = as("ada", server(store));

        Thread.sleep(2500);
        assertThat(get(other, task.id()).result().path("status").asString()).isEqualTo("working");
        other.request("tasks/cancel", Map.of("taskId", task.id())).result();
        workshop.cancellations.acquire();
    }

    @Test
    void aCancellationReachesTheWorkThoughTheTaskHasMadeRoomSince() throws InterruptedException {
        Tasks store = store().withLimitPerCaller(1, 1 << 20);
        TestClient other = as("ada", server(store));
        TestTask task = as("ada", server(store)).startTask("build", Map.of());
        workshop.begun.acquire();

        other.request("tasks/cancel", Map.of("taskId", task.id())).result();
        assertThat(other.call("later").text()).isEqualTo("later");
        workshop.cancellations.acquire();
    }

    @Test
    void aResultWaitsForADatabaseThatIsAway() throws InterruptedException {
        BlockingQueue<Outcome> outcomes = new LinkedBlockingQueue<>();
        TestClient ada = as(
                "ada",
                server(store(), registry -> registry.add(Interceptor.class, call -> outcomes.add(call.proceed()))));
        TestTask task = ada.startTask("build", Map.of());
        down.set(true);
        workshop.gate.release();
        assertThat(outcomes.take().status()).isEqualTo(Outcome.Status.OK);

        assertThat(ada.call("build").error()).contains("(reference ");
        assertThat(workshop.runs.get()).isEqualTo(1);
        down.set(false);
        assertThat(task.await().text()).isEqualTo("built by ada in a task");
    }

    @Test
    void neitherCredentialsNorArgumentsAreStored() throws IOException {
        TestClient client = TestClient.builder()
                .caller(Caller.of("ada").withClaims(Map.of("token", "claim-secret")))
                .header("Authorization", "Bearer header-secret")
                .connect(server(store()));
        assertThat(client.call("repeat", Map.of("text", "argument-secret", "times", 0))
                        .isError())
                .isFalse();

        String file = Files.readString(folder.resolve("tasks.db"), StandardCharsets.ISO_8859_1);
        assertThat(file).contains("COMPLETED");
        assertThat(file).doesNotContain("-secret");
    }

    @Test
    void anotherFormatIsRefused() throws SQLException {
        Tasks store = store().verified();
        execute("UPDATE tenon_tasks_format SET version = 2");

        assertThat(assertThrows(UsageException.class, store::verified))
                .hasMessageThat()
                .contains("has format 2, and this version of Tenon reads format 1");
    }

    @Test
    void format1Opens() throws IOException, SQLException {
        execute(Files.readString(Path.of("src/test/resources/format-1.sql")));
        TestClient ada = as(
                "ada",
                server(
                        ServerSettings.DEFAULTS.withClock(
                                Clock.fixed(Instant.parse("2027-01-01T12:00:00Z"), ZoneOffset.UTC)),
                        store()),
                "safe");

        assertThat(get(ada, "a".repeat(48))
                        .result()
                        .at("/result/content/0/text")
                        .asString())
                .isEqualTo("gold");
        assertThat(get(ada, "b".repeat(48)).result().at("/error/message").asString())
                .contains("It may have acted");
    }
}
