package dev.tenon.http.internal.endpoint;

import static java.util.stream.Collectors.toSet;

import dev.tenon.Caller;
import dev.tenon.http.internal.wire.Bodies;
import dev.tenon.http.internal.wire.Limits;
import dev.tenon.http.internal.wire.Rejection;
import dev.tenon.http.internal.wire.Watch;
import dev.tenon.internal.connection.Connection;
import dev.tenon.internal.connection.Incoming;
import dev.tenon.internal.connection.Transport;
import dev.tenon.internal.engine.Peer;
import jakarta.servlet.http.HttpServletRequest;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;

/** The requests under way. It bounds them, and ends the calls and streams when the server stops. */
public final class Traffic implements Transport {
    private static final Duration TIME_TO_GET_UNDER_WAY = Duration.ofSeconds(1);

    private final Slots calls;
    private final Slots streams;
    private final Slots uploads;
    private final Slots routes;
    private final Set<Admission> live = ConcurrentHashMap.newKeySet();
    private final CountDownLatch stopped = new CountDownLatch(1);
    private final Watch watch;
    private final Bodies bodies;
    private volatile boolean stopping;

    /** With {@code rationed}, no caller can take every slot. */
    public Traffic(Limits limits, boolean rationed) {
        calls = new Slots(limits.maxCalls(), rationed, "calls running");
        streams = new Slots(limits.maxStreams(), rationed, "streams open");
        uploads = new Slots(limits.maxUploads(), rationed, "uploads under way");
        routes = new Slots(limits.maxRoutes(), rationed, "routes running");
        watch = new Watch(limits.idleTimeout());
        bodies = new Bodies(limits.idleTimeout());
    }

    Watch watch() {
        return watch;
    }

    public void requireRunning() {
        if (stopping) {
            throw Rejection.unavailable("The server is stopping");
        }
    }

    /** Reads a request's message. One that has to be waited for takes a slot, so stalled clients cannot hold every thread. */
    Bodies.Body read(HttpServletRequest request, Caller caller) {
        if (Bodies.hasArrived(request)) {
            return bodies.read(request);
        }
        Runnable freeSlot = uploads.take(Peer.identityOf(caller));
        try {
            return bodies.read(request);
        } finally {
            freeSlot.run();
        }
    }

    /** Admits a request for one of the server's own routes, until the returned action is run. */
    public Runnable admitRoute(Caller caller) {
        return routes.take(Peer.identityOf(caller));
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
