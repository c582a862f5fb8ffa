package dev.tenon.samples.dbx;

import dev.tenon.samples.dbx.config.Settings;
import dev.tenon.testing.Reply;
import dev.tenon.testing.TestClient;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.FutureTask;

/** The server behind Tenon's test client. A connection without a password would ask the real keyring: use a {@link Jar}. */
final class InProcess extends Agent {
    private final TestClient client;

    InProcess(Folder folder, Map<String, String> variables) {
        Map<String, String> all = new HashMap<>(variables);
        all.put("HOME", folder.path().toString());
        all.put("DBX_DATA_DIR", folder.path().toString());
        client = TestClient.builder().timeout(Duration.ofMinutes(2)).connect(new Main(new Settings(all)).server());
    }

    TestClient client() {
        return client;
    }

    @Override
    Answer ask(String tool, Map<String, ?> arguments) {
        Reply reply = client.call(tool, arguments);
        return reply.isError() ? new Answer(true, reply.error()) : new Answer(false, reply.text());
    }

    /** Starts a query, and returns what cancels it: the client cancels a request when its thread is interrupted. */
    Runnable startQuery(String connection, String sql) {
        Thread caller = new Thread(new FutureTask<>(() -> query(connection, sql)));
        caller.start();
        return caller::interrupt;
    }

    @Override
    public void close() {
        client.close();
    }
}
