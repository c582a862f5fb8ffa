package dev.tenon.http.internal.endpoint;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.Caller;
import dev.tenon.http.internal.wire.Bodies;
import dev.tenon.http.internal.wire.Outlet;
import dev.tenon.http.internal.wire.Rejection;
import dev.tenon.internal.connection.Connection;
import dev.tenon.internal.connection.Replies;
import dev.tenon.internal.engine.Engine;
import dev.tenon.internal.engine.Peer;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The transport of 2024-11-05: one stream carries every reply, and each message is posted to the path that it names. */
public final class SseEndpoint {
    public static final String MESSAGES = "/messages";

    private record Key(String caller, @Nullable String sessionId) {}

    private record Client(Connection connection, Outlet outlet) implements Replies {
        @Override
        public void send(byte[] message) {
            outlet.event("message", message);
        }

        @Override
        public void finish(byte @Nullable [] answer) {
            if (answer != null) {
                send(answer);
            }
        }
    }

    private final Engine engine;
    private final Traffic traffic;
    private final Map<Key, Client> clients = new ConcurrentHashMap<>();

    public SseEndpoint(Engine engine, Traffic traffic) {
        this.engine = engine;
        this.traffic = traffic;
    }

    public void open(HttpServletRequest request, HttpServletResponse response, Caller caller) {
        Requests.requireMethod(request, "GET");
        Connection connection = new Connection(engine, null);
        Peer peer = Requests.peer(request, caller, true);
        Admission admission = traffic.admitStream(connection, peer);
        Outlet outlet = traffic.watch().open(request, response, true);
        Client client = new Client(connection, outlet);
        Key key = new Key(peer.identity(), UUID.randomUUID().toString());
        clients.put(key, client);
        outlet.onEnd(() -> {
            clients.remove(key);
            admission.release();
            connection.cancelAll();
        });
        outlet.onEnd(connection.listen(caller, client::send));
        outlet.event("endpoint", (MESSAGES + "?sessionId=" + key.sessionId()).getBytes(UTF_8));
        admission.markUnderWay();
        outlet.leave(request);
    }

    public void post(HttpServletRequest request, HttpServletResponse response, Caller caller) {
        Requests.requireMethod(request, "POST");
        Peer peer = Requests.peer(request, caller, true);
        Bodies.Body body = traffic.read(request, caller);
        try {
            Client client = clients.get(new Key(peer.identity(), request.getParameter("sessionId")));
            if (client == null) {
                throw new Rejection(404, "Unknown session. Open /sse again.");
            }
            if (body.message().namesRevision()) {
                throw new Rejection(400, "Send requests of " + Engine.PROTOCOL_VERSION + " to /mcp");
            }
            start(client, body, peer);
        } catch (RuntimeException | Error e) {
            body.close();
            throw e;
        }
        response.setStatus(HttpServletResponse.SC_ACCEPTED);
    }

    /** Calls run elsewhere, because the client may need this connection to answer their questions. */
    private void start(Client client, Bodies.Body body, Peer peer) {
        Admission admission = traffic.admitMessage(client.connection(), peer, body.message());
        try {
            List<Runnable> calls = client.connection().receive(body.message(), peer, client);
            admission.markUnderWay();
            traffic.watch().execute(() -> {
                try (body) {
                    calls.forEach(Runnable::run);
                } finally {
                    admission.release();
                }
            });
        } catch (RuntimeException | Error e) {
            admission.release();
            throw e;
        }
    }
}
