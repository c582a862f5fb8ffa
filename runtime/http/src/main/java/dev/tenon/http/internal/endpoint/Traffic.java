package dev.tenon.http.internal.endpoint;

import dev.tenon.http.internal.wire.Bodies;
import dev.tenon.http.internal.wire.Limits;
import dev.tenon.http.internal.wire.Rejection;
import dev.tenon.http.internal.wire.Watch;
import dev.tenon.internal.connection.Connection;
import dev.tenon.internal.connection.Incoming;
import dev.tenon.internal.connection.Transport;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;

/** The calls and streams under way. It bounds them, and ends them when the server stops. */
public final class Traffic implements Transport {
    private final Semaphore calls;
    private final Semaphore streams;
    private final Map<Object, Connection> live = new ConcurrentHashMap<>();
    private final CountDownLatch stopped = new CountDownLatch(1);
    private final Watch watch;
    private final Bodies bodies;
    private volatile boolean stopping;

    public Traffic(Limits limits) {
        calls = new Semaphore(limits.maxCalls());
        streams = new Semaphore(limits.maxStreams());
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
    Runnable admitMessage(Connection connection, Incoming message) {
        return admit(connection, calls, message.hasCalls() ? 1 : 0, "The server is running as many calls as it may");
    }

    /** Admits a stream that listens, until the returned action is run. */
    Runnable admitStream(Connection connection) {
        return admit(connection, streams, 1, "The server has as many open streams as it may");
    }

    private Runnable admit(Connection connection, Semaphore permits, int count, String full) {
        if (!permits.tryAcquire(count)) {
            throw Rejection.unavailable(full);
        }
        Object ticket = new Object();
        live.put(ticket, connection);
        Runnable release = () -> {
            live.remove(ticket);
            permits.release(count);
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
