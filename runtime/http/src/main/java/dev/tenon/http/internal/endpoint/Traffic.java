package dev.tenon.http.internal.endpoint;

import dev.tenon.http.internal.wire.Bodies;
import dev.tenon.http.internal.wire.Limits;
import dev.tenon.http.internal.wire.Rejection;
import dev.tenon.http.internal.wire.Watch;
import dev.tenon.internal.connection.Connection;
import dev.tenon.internal.connection.Incoming;
import dev.tenon.internal.connection.Transport;
import dev.tenon.internal.engine.Peer;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;

/** The calls and streams under way. It bounds them, and ends them when the server stops. */
public final class Traffic implements Transport {
    private final Slots calls;
    private final Slots streams;
    private final Map<Object, Connection> live = new ConcurrentHashMap<>();
    private final CountDownLatch stopped = new CountDownLatch(1);
    private final Watch watch;
    private final Bodies bodies;
    private volatile boolean stopping;

    /** With {@code rationed}, no caller can take every slot. */
    public Traffic(Limits limits, boolean rationed) {
        calls = new Slots(limits.maxCalls(), rationed, "calls running");
        streams = new Slots(limits.maxStreams(), rationed, "streams open");
        watch = new Watch(limits.idleTimeout());
        bodies = new Bodies(limits.idleTimeout());
    }

    Watch watch() {
        return watch;
    }

    Bodies bodies() {
        return bodies;
    }

    public void requireRunning() {
        if (stopping) {
            throw Rejection.unavailable("The server is stopping");
        }
    }

    /** Admits a message, until the returned action is run. The calls of a batch run in turn, and so count as one. */
    Runnable admitMessage(Connection connection, Peer peer, Incoming message) {
        return admit(connection, message.hasCalls() ? calls.take(peer.identity()) : () -> {});
    }

    /** Admits a stream that listens, until the returned action is run. */
    Runnable admitStream(Connection connection, Peer peer) {
        return admit(connection, streams.take(peer.identity()));
    }

    private Runnable admit(Connection connection, Runnable freeSlot) {
        Object ticket = new Object();
        live.put(ticket, connection);
        Runnable release = () -> {
            live.remove(ticket);
            freeSlot.run();
        };
        // Checked after entering, so that a stop either waits for this request or refuses it.
        if (stopping) {
            release.run();
            requireRunning();
        }
        return release;
    }

    @Override
    public void awaitEnd() throws InterruptedException {
        stopped.await();
    }

    @Override
    public void stop(Duration grace) throws InterruptedException {
        stopping = true;
        Connection.drain(Set.copyOf(live.values()), grace);
        watch.stop();
        stopped.countDown();
    }
}
