package dev.tenon.http.internal.endpoint;

import static com.google.common.truth.Truth.assertThat;
import static java.util.Objects.requireNonNull;

import dev.tenon.Caller;
import dev.tenon.http.fixture.FakeResponse;
import dev.tenon.http.fixture.Proxies;
import dev.tenon.http.internal.wire.ResponseChannel;
import dev.tenon.spi.json.JsonObject;
import dev.tenon.spi.protocol.ProtocolVersion;
import dev.tenon.spi.protocol.Sender;
import dev.tenon.spi.transport.Connection;
import dev.tenon.spi.transport.IncomingMessage;
import dev.tenon.spi.transport.Session;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** One client moves between two processes. A restart is a move to a process that has not seen it. */
class NotificationStreamTest {
    private static final Sender ANN = new Sender(Caller.of("ann"), Sender.Channel.HTTP, Map.of(), true, false);
    private static final String SESSION_ID =
            SessionIds.create(new Session(ProtocolVersion.V2025_11_25, Set.of(), null), Instant.EPOCH);

    private final Replica first = new Replica();
    private final Replica second = new Replica();

    private static final class Replica {
        final Set<String> subscriptions = new HashSet<>();

        @Nullable
        String level;

        private final SessionConnections sessions = new SessionConnections(session -> connection());
        private final Queue<Runnable> writes = new ArrayDeque<>();

        private Connection connection() {
            return Proxies.of(Connection.class, (method, args) -> {
                if (method.equals("hasPreferences")) {
                    return level != null || !subscriptions.isEmpty();
                }
                IncomingMessage message = (IncomingMessage) args[0];
                switch (requireNonNull(message.method())) {
                    case "resources/subscribe" ->
                        subscriptions.add(message.params().requireText("uri"));
                    case "resources/unsubscribe" ->
                        subscriptions.remove(message.params().requireText("uri"));
                    default -> level = message.params().requireText("level");
                }
                return null;
            });
        }

        void subscribe(String uri) {
            post("resources/subscribe", new JsonObject().set("uri", uri));
        }

        void unsubscribe(String uri) {
            post("resources/unsubscribe", new JsonObject().set("uri", uri));
        }

        void setLevel(String name) {
            post("logging/setLevel", new JsonObject().set("level", name));
        }

        private void post(String method, JsonObject params) {
            SessionConnections.SharedConnection shared = sessions.join(ANN, SESSION_ID);
            shared.notifications.note(method, params);
            new ClientMessages(shared.connection, ANN).request(method, params);
            shared.leave();
        }

        /** Keeps a stream open during the requests, and returns the id of its last event. */
        String listen(@Nullable String lastEventId, Runnable requests) {
            SessionConnections.SharedConnection shared = sessions.join(ANN, SESSION_ID);
            if (lastEventId != null) {
                shared.notifications.restore(
                        lastEventId, read(lastEventId), new ClientMessages(shared.connection, ANN));
            }
            FakeResponse response = new FakeResponse();
            ResponseChannel channel = new ResponseChannel(response.servlet(), true, System::nanoTime);
            shared.notifications.open(channel, writes::add);
            requests.run();
            writes.remove().run();
            channel.hangUp();
            shared.leave();
            return response.body().replaceFirst("(?s).*id: (\\S+).*", "$1");
        }

        /** Checks both what the connection has and what the client is told. */
        void expectAfterReconnecting(String lastEventId, String... uris) {
            assertThat(read(listen(lastEventId, () -> {})).uris()).containsExactlyElementsIn(uris);
            assertThat(subscriptions).containsExactlyElementsIn(uris);
        }
    }

    private static Bookmark read(String eventId) {
        return requireNonNull(Bookmark.read(eventId));
    }

    @Test
    void changesOnAnotherReplicaComeBackWithTheClient() {
        String id = first.listen(null, () -> {
            first.subscribe("r://kept");
            first.subscribe("r://ended");
            first.setLevel("debug");
        });
        id = second.listen(id, () -> {
            second.subscribe("r://new");
            second.unsubscribe("r://ended");
            second.setLevel("error");
        });

        first.expectAfterReconnecting(id, "r://kept", "r://new");
        assertThat(first.level).isEqualTo("error");
    }

    @Test
    void unsubscribeAheadOfTheStreamIsNotUndone() {
        String id = first.listen(null, () -> {
            first.subscribe("r://kept");
            first.subscribe("r://ended");
        });
        second.unsubscribe("R://ended");

        second.expectAfterReconnecting(id, "r://kept");
    }

    @Test
    void subscriptionAndLevelAheadOfTheStreamAreKept() {
        String id = first.listen(null, () -> {
            first.subscribe("r://old");
            first.setLevel("debug");
        });
        second.subscribe("r://new");
        second.setLevel("error");

        second.expectAfterReconnecting(id, "r://old", "r://new");
        assertThat(second.level).isEqualTo("error");
    }

    @Test
    void changeThatAStreamHasCarriedCanBeUndoneElsewhere() {
        first.subscribe("r://ended");
        String id = second.listen(first.listen(null, () -> {}), () -> second.unsubscribe("r://ended"));

        first.expectAfterReconnecting(id);
    }

    @Test
    void clientThatMissedTheLatestBookmarkLosesNothing() {
        String id = first.listen(null, () -> first.subscribe("r://1"));
        first.listen(id, () -> first.subscribe("r://2"));
        first.expectAfterReconnecting(id, "r://1", "r://2");

        second.listen(id, () -> second.subscribe("r://3"));
        second.expectAfterReconnecting(id, "r://1", "r://3");
    }

    @Test
    void onlyTheLatestUnsubscribesAreRemembered() {
        UnsentChanges unsent = new UnsentChanges();
        for (int i = 0; i < 1000; i++) {
            unsent.note("resources/unsubscribe", new JsonObject().set("uri", "r://" + i), Bookmark.EMPTY);
        }

        assertThat(unsent.include("r://0")).isFalse();
        assertThat(unsent.include("r://700")).isTrue();
    }
}
