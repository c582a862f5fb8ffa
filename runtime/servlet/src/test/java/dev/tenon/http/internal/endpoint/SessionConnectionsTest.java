package dev.tenon.http.internal.endpoint;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.Caller;
import dev.tenon.Server;
import dev.tenon.http.fixture.FakeResponse;
import dev.tenon.http.internal.wire.ResponseChannel;
import dev.tenon.spi.ServerBuilder;
import dev.tenon.spi.protocol.ProtocolVersion;
import dev.tenon.spi.protocol.Sender;
import dev.tenon.spi.server.ServerRuntime;
import dev.tenon.spi.transport.IncomingMessage;
import dev.tenon.spi.transport.Replies;
import dev.tenon.spi.transport.Session;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class SessionConnectionsTest {
    private static final Session SESSION = new Session(ProtocolVersion.V2025_11_25, Set.of(), null);
    private static final Sender ANN = sender("ann");

    private final ServerRuntime server = new EmptyServer().build().unwrap(ServerRuntime.class);
    private final SessionConnections connections = new SessionConnections(server::connect);
    private final String id = newId();

    private static final class EmptyServer extends ServerBuilder<EmptyServer> {
        EmptyServer() {
            super("test");
        }

        @Override
        public Server build() {
            return assemble("{\"name\":\"test\",\"version\":\"1\"}", "", List.of());
        }
    }

    private static Sender sender(String name) {
        return new Sender(Caller.of(name), Sender.Channel.HTTP, Map.of(), true, false);
    }

    private static String newId() {
        return SessionIds.create(SESSION, Instant.EPOCH);
    }

    private void setLogLevelAndLeave(String sessionId) {
        SessionConnections.SharedConnection shared = connections.join(ANN, sessionId);
        String request = """
                {"jsonrpc":"2.0","id":1,"method":"logging/setLevel","params":{"level":"error"}}""";
        shared.connection.receive(IncomingMessage.parse(UTF_8.encode(request)), ANN, new Replies() {
            @Override
            public void send(byte[] message) {}

            @Override
            public void finish(byte[] answer) {}
        });
        shared.leave();
    }

    private boolean remembers(String sessionId) {
        return connections.join(ANN, sessionId).connection.hasPreferences();
    }

    @Test
    void requestsShareAConnectionWhileAnyIsOpen() {
        SessionConnections.SharedConnection first = connections.join(ANN, id);
        connections.join(ANN, id).leave();

        assertThat(connections.join(ANN, id).connection).isSameInstanceAs(first.connection);
    }

    @Test
    void anotherCallerWithTheSameIdGetsItsOwn() {
        assertThat(connections.join(sender("bob"), id).connection)
                .isNotSameInstanceAs(connections.join(ANN, id).connection);
    }

    @Test
    void anotherIdOfTheSameCallerGetsItsOwn() {
        assertThat(connections.join(ANN, newId()).connection).isNotSameInstanceAs(connections.join(ANN, id).connection);
    }

    @Test
    void connectionIsForgottenAfterItsLastRequest() {
        SessionConnections.SharedConnection first = connections.join(ANN, id);
        first.leave();

        assertThat(connections.join(ANN, id).connection).isNotSameInstanceAs(first.connection);
    }

    @Test
    void connectionWithPreferencesIsKept() {
        setLogLevelAndLeave(id);

        assertThat(remembers(id)).isTrue();
    }

    @Test
    void beyondTheLimitTheLongestIdleIsForgotten() {
        String longestIdle = newId();
        setLogLevelAndLeave(id);
        setLogLevelAndLeave(longestIdle);
        connections.join(ANN, id).leave();
        for (int idle = 2; idle <= SessionConnections.MAX_IDLE; idle++) {
            setLogLevelAndLeave(newId());
        }

        assertThat(remembers(longestIdle)).isFalse();
        assertThat(remembers(id)).isTrue();
    }

    @Test
    void newNotificationStreamEndsTheLast() {
        List<String> ended = new ArrayList<>();
        SessionConnections.SharedConnection shared = connections.join(ANN, id);
        for (String name : List.of("first", "second", "third")) {
            ResponseChannel channel = new ResponseChannel(new FakeResponse().servlet(), true, System::nanoTime);
            channel.onEnd(() -> ended.add(name));
            shared.notifications.open(channel, null);
        }

        assertThat(ended).containsExactly("first", "second");
    }
}
