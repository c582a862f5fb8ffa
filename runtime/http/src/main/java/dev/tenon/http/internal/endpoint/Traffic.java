package dev.tenon.http.internal.endpoint;

import static java.util.stream.Collectors.toSet;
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
    private static final Duration TIME_TO_GET_UNDER_WAY = Duration.ofSeconds(1);

    private final Slots calls;
    private final Slots streams;
    private final Set<Admission> live = ConcurrentHashMap.newKeySet();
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

    /** The calls of a batch run in turn, and so count as one. */
    Admission admitMessage(Connection connection, Peer peer, Incoming message) {
        return admit(connection, message.hasCalls() ? calls.take(peer.identity()) : () -> {});
    }

    Admission admitStream(Connection connection, Peer peer) {
        return admit(connection, streams.take(peer.identity()));
    }

    private Admission admit(Connection connection, Runnable freeSlot) {
        Admission admission = new Admission(connection, freeSlot, live);
        live.add(admission);
        // Checked after entering, so that a stop either waits for this request or refuses it.
        if (stopping) {
            admission.release();
            requireRunning();
        }
        return admission;
    }

    @Override
    public void awaitEnd() throws InterruptedException {
        stopped.await();
    }

    @Override
    public void stop(Duration grace) throws InterruptedException {
        stopping = true;
        long start = System.nanoTime();
        awaitUnderWay(start + Math.max(grace.toNanos(), TIME_TO_GET_UNDER_WAY.toNanos()));
        Connection.drain(
                live.stream().map(admission -> admission.connection).collect(toSet()),
                grace.minusNanos(System.nanoTime() - start));
        watch.stop();
        stopped.countDown();
    }

    /** A connection can drain only what it has been handed. Polling keeps the cost of that off the requests. */
    private void awaitUnderWay(long deadline) throws InterruptedException {
        while (!live.stream().allMatch(Admission::isUnderWay) && deadline - System.nanoTime() > 0) {
            Thread.sleep(1);
        }
    }
}
