package dev.tenon.http.internal.endpoint;

import dev.tenon.http.internal.wire.Outlet;
import dev.tenon.internal.bridge.Session;
import dev.tenon.internal.connection.Connection;
import dev.tenon.internal.engine.Engine;
import dev.tenon.internal.engine.Peer;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Lets the requests of one older client meet, so that a cancellation finds its call and an answer its question. An entry
 * lasts only while a request is open, unless it holds a log level or a subscription.
 */
final class Conversations {
    /** Beyond this, the one unused for longest forgets its log level and subscriptions. */
    private static final int MAX_RESTING = 1000;

    /** With the caller in it, a session id that has leaked reaches nothing. */
    private record Key(String caller, String sessionId) {}

    /** One client's connection, and its one stream of notices. */
    final class Conversation {
        final Connection connection;
        private final Key key;
        private final AtomicReference<@Nullable Outlet> notices = new AtomicReference<>();
        private int users;

        private Conversation(Key key, Connection connection) {
            this.key = key;
            this.connection = connection;
        }

        /** A notice goes out on one stream only, so a new stream ends the last. */
        void replaceNotices(Outlet outlet) {
            Outlet last = notices.getAndSet(outlet);
            outlet.onEnd(() -> notices.compareAndSet(outlet, null));
            if (last != null) {
                last.end();
            }
        }

        void leave() {
            synchronized (Conversations.this) {
                if (--users > 0) {
                    return;
                }
                active.remove(key);
                if (connection.hasPreferences()) {
                    resting.put(key, this);
                    if (resting.size() > MAX_RESTING) {
                        resting.remove(resting.keySet().iterator().next());
                    }
                }
            }
        }
    }

    private final Engine engine;
    private final Map<Key, Conversation> active = new HashMap<>();
    private final Map<Key, Conversation> resting = new LinkedHashMap<>();

    Conversations(Engine engine) {
        this.engine = engine;
    }

    /** Returns the conversation, which the request must {@link Conversation#leave}. */
    Conversation join(Peer peer, String sessionId) {
        Session session = SessionIds.read(sessionId);
        synchronized (this) {
            Conversation conversation = active.computeIfAbsent(new Key(peer.identity(), sessionId), key -> {
                Conversation rested = resting.remove(key);
                return rested != null ? rested : new Conversation(key, new Connection(engine, session));
            });
            conversation.users++;
            return conversation;
        }
    }
}
