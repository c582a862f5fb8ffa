package dev.tenon.samples.dbx.database;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.lang.System.Logger.Level;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;

/** Stops a statement in the database when its time is up or its call is cancelled. */
final class Watchdog implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger("dbx");
    private static final int ATTEMPTS = 10;
    private static final int PAUSE_MILLIS = 300;

    private final Engine engine;
    private final Connection connection;
    private final Semaphore wakeUp = new Semaphore(0);
    private final CountDownLatch finished = new CountDownLatch(1);
    private volatile boolean fired;

    private Watchdog(Engine engine, Connection connection) {
        this.engine = engine;
        this.connection = connection;
    }

    static Watchdog start(Engine engine, Connection connection, Duration timeout) {
        Watchdog watchdog = new Watchdog(engine, connection);
        Thread thread = new Thread(() -> watchdog.watch(timeout), "dbx-watchdog");
        thread.setDaemon(true);
        thread.start();
        return watchdog;
    }

    void fireNow() {
        wakeUp.release();
    }

    boolean hasFired() {
        return fired;
    }

    /** Waits for a cancellation that is under way, which must not meet a closed connection. */
    @Override
    public synchronized void close() {
        finished.countDown();
        wakeUp.release();
    }

    private void watch(Duration timeout) {
        try {
            boolean cancelled = wakeUp.tryAcquire(timeout.toMillis(), MILLISECONDS);
            // A cancellation that arrives just before its statement is lost, so it is repeated.
            for (int i = 0; i < ATTEMPTS; i++) {
                cancel(cancelled);
                if (finished.await(PAUSE_MILLIS, MILLISECONDS)) {
                    return;
                }
            }
            connection.abort(Runnable::run);
        } catch (InterruptedException | SQLException e) {
            LOG.log(Level.WARNING, "A statement could not be stopped", e);
        }
    }

    private synchronized void cancel(boolean byCaller) {
        if (finished.getCount() == 0) {
            return;
        }
        fired = true;
        LOG.log(Level.DEBUG, "Stopping a statement: {0}", byCaller ? "cancelled" : "out of time");
        try {
            engine.cancel(connection);
        } catch (SQLException e) {
            LOG.log(Level.WARNING, "The database did not take a cancellation: {0}", e.getMessage());
        }
    }
}
