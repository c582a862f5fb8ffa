package dev.tenon.samples.databricks;

import static com.google.common.truth.Truth.assertThat;

import dev.tenon.Server;
import dev.tenon.samples.databricks.fake.FakeWarehouse;
import dev.tenon.samples.databricks.fake.FakeWorkspace;
import dev.tenon.samples.databricks.settings.Settings;
import dev.tenon.samples.databricks.workspace.Workspace;
import dev.tenon.testing.Reply;
import dev.tenon.testing.TestClient;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The server in the test's own process, and a fake workspace. Both are fresh for each test. */
@Timeout(90)
abstract class LocalServer {
    final FakeWorkspace workspace = new FakeWorkspace();

    @TempDir
    Path home;

    TestClient client;
    private Server server;

    /** What replaces or adds to the settings of a developer's computer. */
    Map<String, String> settings() {
        return Map.of();
    }

    @BeforeEach
    void start() {
        server = server(settings());
        client = TestClient.builder().withoutTasks().connect(server);
    }

    @AfterEach
    void stop() {
        client.close();
        workspace.close();
    }

    /** Its settings file is in an empty folder, so that a developer's own .env.local is out of reach. */
    Server server(Map<String, String> changes) {
        Map<String, String> environment = new HashMap<>(Map.of(
                Settings.HOST.name(),
                workspace.url(),
                "DATABRICKS_TOKEN",
                FakeWorkspace.TOKEN,
                Settings.WAREHOUSE_ID.name(),
                FakeWarehouse.ID));
        environment.putAll(changes);
        Settings settings = CommandLine.populateCommand(
                new Settings(environment),
                "--env-file",
                home.resolve(".env.local").toString());
        return Main.tools(new Workspace(settings)).build();
    }

    /** Reads JSON that is written with single quotes. */
    static JsonNode json(String text) {
        return JsonMapper.shared().readTree(text.replace('\'', '"'));
    }

    /** Returns the structured result of a call that must succeed. */
    JsonNode call(String tool, Map<String, Object> arguments) {
        return client.call(tool, arguments).result().path("structuredContent");
    }

    /** Returns the message of a call that must end in an error result, which a model sees. */
    String failure(String tool, Map<String, Object> arguments) {
        Reply reply = client.call(tool, arguments);
        assertThat(reply.toString()).contains("\"isError\":true");
        return reply.error();
    }

    /** Starts a call that must succeed, on a client of its own. Cancelling the future cancels the call. */
    Future<JsonNode> begin(String tool, Map<String, Object> arguments) {
        FutureTask<JsonNode> task = new FutureTask<>(() -> TestClient.builder()
                .withoutTasks()
                .connect(server)
                .call(tool, arguments)
                .json());
        new Thread(task).start();
        return task;
    }
}
