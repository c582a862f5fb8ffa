package dev.tenon.http.internal.wire;

import dev.tenon.internal.log.Logs;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Looks after the open responses: it notices clients that have gone, and keeps quiet responses alive. */
public final class Watch {
    private static final Duration TICK = Duration.ofMillis(200);

    /** A stream that only listens costs little, and there may be thousands. */
    private static final int TICKS_BETWEEN_STREAM_PROBES = 5;

    /** Where the container cannot tell that a client has gone, only a write finds out. */
    private static final Duration BLIND_HEARTBEAT = Duration.ofSeconds(1);

    private static final Duration HEARTBEAT = Duration.ofSeconds(10);

    private record Watched(Outlet outlet, @Nullable BooleanSupplier gone, long since, AtomicBoolean busy) {}

    private final Map<Outlet, Watched> open = new ConcurrentHashMap<>();
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(Watch::daemon);

    /** Writes may block, so the timer does none. Each response and each call has at most one task here. */
    private final ExecutorService workers =
            new ThreadPoolExecutor(0, Integer.MAX_VALUE, 1, TimeUnit.SECONDS, new SynchronousQueue<>(), Watch::daemon);

    private final long heartbeatNanos;
    private long ticks;

    public Watch(Duration idleTimeout) {
        heartbeatNanos = Math.min(HEARTBEAT.toNanos(), idleTimeout.toNanos() / 3);
        Future<?> unused =
                timer.scheduleWithFixedDelay(this::tick, TICK.toMillis(), TICK.toMillis(), TimeUnit.MILLISECONDS);
    }

    /** Returns the response as an outlet that is watched until it ends. */
    public Outlet open(HttpServletRequest request, HttpServletResponse response, boolean streams) {
        Outlet outlet = new Outlet(response, streams);
        open.put(
                outlet,
                new Watched(
                        outlet,
                        (BooleanSupplier) request.getAttribute(Outlet.GONE_ATTRIBUTE),
                        System.nanoTime(),
                        new AtomicBoolean()));
        outlet.onEnd(() -> open.remove(outlet));
        return outlet;
    }

    /** Runs a task that may block. */
    public void execute(Runnable task) {
        workers.execute(task);
    }

    /** Ends the responses that are still open. */
    public void stop() {
        timer.shutdownNow();
        open.keySet().forEach(outlet -> workers.execute(outlet::cutOff));
    }

    private void tick() {
        boolean probeStreams = ++ticks % TICKS_BETWEEN_STREAM_PROBES == 0;
        long now = System.nanoTime();
        try {
            for (Watched watched : open.values()) {
                if (now - watched.since() > TICK.toNanos() / 2) {
                    check(watched, now, probeStreams);
                }
            }
        } catch (RuntimeException | OutOfMemoryError e) {
            // A task that throws is never scheduled again.
            Logs.runtime().warn("Checking the open responses failed", e);
        }
    }

    private void check(Watched watched, long now, boolean probeStreams) {
        Outlet outlet = watched.outlet();
        BooleanSupplier gone = watched.gone();
        if (gone != null && (probeStreams || !outlet.isDetached()) && gone.getAsBoolean()) {
            submit(watched, outlet::hangUp);
        } else if (now - outlet.lastWrite() > (gone == null ? BLIND_HEARTBEAT.toNanos() : heartbeatNanos)) {
            submit(watched, outlet::heartbeat);
        }
    }

    private void submit(Watched watched, Runnable task) {
        if (watched.busy().compareAndSet(false, true)) {
            workers.execute(() -> {
                try {
                    task.run();
                } finally {
                    watched.busy().set(false);
                }
            });
        }
    }

    private static Thread daemon(Runnable work) {
        Thread thread = new Thread(work, "tenon-http-watch");
        thread.setDaemon(true);
        return thread;
    }
}
