package dev.tenon.tasks.internal;

import dev.tenon.spi.log.ThrottledLog;
import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** The module's own threads, which are made on demand. None keeps the process alive. */
final class Background implements AutoCloseable {
    private final ThrottledLog failures = new ThrottledLog();

    /** Work that comes after the server has stopped is dropped. */
    private final ScheduledThreadPoolExecutor timer =
            new ScheduledThreadPoolExecutor(1, Background::daemon, new ThreadPoolExecutor.DiscardPolicy());

    private final Executor workers = new ThreadPoolExecutor(
            0, Integer.MAX_VALUE, 2, TimeUnit.SECONDS, new SynchronousQueue<>(), Background::daemon);

    private final Executor oneAtATime =
            new ThreadPoolExecutor(0, 1, 2, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), Background::daemon);

    Background() {
        timer.setRemoveOnCancelPolicy(true);
    }

    /** Runs work that may block. A failure is logged. */
    void execute(Runnable work) {
        execute(workers, work);
    }

    /** The same, for work that can wait for earlier work of its kind. The caller bounds how much of it there is. */
    void executeInTurn(Runnable work) {
        execute(oneAtATime, work);
    }

    private void execute(Executor threads, Runnable work) {
        threads.execute(() -> {
            try {
                work.run();
            } catch (RuntimeException failure) {
                failures.warn(() -> "Work on tasks failed: " + failure);
            }
        });
    }

    void executeLater(Duration delay, Runnable work) {
        Future<?> unused = schedule(delay, work);
    }

    Future<?> schedule(Duration delay, Runnable work) {
        return timer.schedule(() -> execute(work), delay.toMillis(), TimeUnit.MILLISECONDS);
    }

    /** Runs the work after each pause, also when it has failed. */
    void repeat(Duration pause, Runnable work) {
        executeLater(pause, () -> {
            try {
                work.run();
            } finally {
                repeat(pause, work);
            }
        });
    }

    @Override
    public void close() {
        timer.shutdownNow();
    }

    private static Thread daemon(Runnable work) {
        // A pooled thread must not keep what the first caller's thread would hand down to it.
        Thread thread = new Thread(null, work, "tenon-tasks", 0, false);
        thread.setDaemon(true);
        return thread;
    }
}
