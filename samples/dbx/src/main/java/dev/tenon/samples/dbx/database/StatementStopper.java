package dev.tenon.samples.dbx.database;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.lang.System.Logger.Level;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;

/** Stops a connection's statement in the database. An interrupt would not: at most it closes the socket. */
final class StatementStopper implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger("dbx");
    private static final int ATTEMPTS = 10;
    private static final int PAUSE_MILLIS = 300;

    private final Engine engine;
    private final Connection connection;
    private final CountDownLatch finished = new CountDownLatch(1);
    private final CompletableFuture<@Nullable Void> timer = new CompletableFuture<>();

    StatementStopper(Engine engine, Connection connection) {
        this.engine = engine;
        this.connection = connection;
    }

    /** Stops the statement unless this is closed in time. */
    void stopAfter(Duration limit) {
        // The timer's one thread must not wait for a database.
        var unused = timer.orTimeout(limit.toMillis(), MILLISECONDS)
                .exceptionallyAsync(
                        late -> {
                            stop();
                            return null;
                        },
                        task -> new Thread(task, "dbx-time-limit").start());
    }

    boolean ranOutOfTime() {
        return timer.isCompletedExceptionally();
    }

    /** Blocks until the statement has ended, or its connection is cut. */
    void stop() {
        try {
            // A cancellation that arrives just before its statement is lost, so it is repeated.
            for (int i = 0; i < ATTEMPTS; i++) {
                cancel();
                if (finished.await(PAUSE_MILLIS, MILLISECONDS)) {
                    return;
                }
            }
            connection.abort(Runnable::run);
        } catch (InterruptedException | SQLException e) {
            LOG.log(Level.WARNING, "A statement could not be stopped", e);
        }
    }

    /** Waits for a cancellation that is under way, which must not meet a closed connection. */
    @Override
    public synchronized void close() {
        finished.countDown();
        timer.complete(null);
    }

    private synchronized void cancel() {
        if (finished.getCount() == 0) {
            return;
        }
        LOG.log(Level.DEBUG, "Stopping a statement");
        try {
            engine.cancel(connection);
        } catch (SQLException e) {
            LOG.log(Level.WARNING, "The database did not take a cancellation: {0}", e.getMessage());
        }
    }
}
