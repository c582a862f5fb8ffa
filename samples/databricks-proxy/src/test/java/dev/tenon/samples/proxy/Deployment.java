package dev.tenon.samples.proxy;

import dev.tenon.samples.proxy.fake.FakeCli;
import dev.tenon.samples.proxy.fake.FrontDoor;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** An app behind the front door, and a signed-in CLI, fresh for each test. */
@Timeout(90)
abstract class Deployment {
    static final String JSON = "application/json";
    static final String SSE = "text/event-stream";

    @TempDir
    Path folder;

    App app;
    FakeCli cli;
    FrontDoor door;

    @BeforeEach
    void deploy() throws Exception {
        app = new App();
        cli = new FakeCli(folder, Client.WORKSPACE);
        door = new FrontDoor(app.url, cli::isValid, folder);
    }

    @AfterEach
    void tearDown() throws IOException {
        door.close();
        app.close();
    }

    List<String> command() {
        return Client.command(
                door.jvmOptions(), "--databricks-host", Client.WORKSPACE, "--databricks-app-url", door.url());
    }

    Client connect() throws IOException {
        return new Client(command(), Map.of("PATH", cli.path()));
    }

    /** The requests that reached the front door with this in their body. */
    List<FrontDoor.Request> sent(String text) {
        return door.requests().stream()
                .filter(request -> request.body().contains(text))
                .toList();
    }

    /** Waits for what no message announces. The test's timeout ends a wait in vain. */
    static void await(Callable<Boolean> condition) throws Exception {
        while (!condition.call()) {
            Thread.sleep(10);
        }
    }
}
