package dev.tenon.tasks.internal.store;

import static java.util.Objects.requireNonNull;

import dev.tenon.spi.log.Logs;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.ReentrantLock;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Runs the store's statements, one at a time. On PostgreSQL it keeps one connection, since tasks that empty the
 * application's pool must not keep their own leases from being renewed.
 */
final class Database implements AutoCloseable {
    private static final int NETWORK_TIMEOUT_MILLIS = 30_000;

    /** Reads a value from the current row. */
    @FunctionalInterface
    interface Row<T> {
        T read(ResultSet row) throws SQLException;
    }

    @FunctionalInterface
    private interface Work<T> {
        T run(PreparedStatement statement) throws SQLException;
    }

    private final DataSource source;

    /** Fair, so that a flood of polls cannot hold a renewal back. */
    private final ReentrantLock lock = new ReentrantLock(true);

    private @Nullable SqlDialect dialect;
    private @Nullable Connection kept;
    private boolean closed;

    Database(DataSource source) {
        this.source = source;
    }

    /** Returns how many rows changed. */
    int update(String sql, @Nullable Object... values) {
        return run(sql, values, PreparedStatement::executeUpdate);
    }

    <T> List<T> query(Row<T> reader, String sql, Object... values) {
        return run(sql, values, statement -> {
            List<T> all = new ArrayList<>();
            try (ResultSet rows = statement.executeQuery()) {
                while (rows.next()) {
                    all.add(reader.read(rows));
                }
            }
            return all;
        });
    }

    private <T> T run(String sql, @Nullable Object[] values, Work<T> work) {
        lock.lock();
        try {
            return runWithOneRetry(sql, values, work);
        } catch (SQLException e) {
            release();
            throw new IllegalStateException("The database of tasks failed: " + e.getMessage(), e);
        } finally {
            if (closed || dialect != SqlDialect.POSTGRESQL) {
                release();
            }
            lock.unlock();
        }
    }

    /** A connection that was kept may have been cut since, as by a restart of the database. */
    private <T> T runWithOneRetry(String sql, @Nullable Object[] values, Work<T> work) throws SQLException {
        Connection earlier = kept;
        try {
            return execute(sql, values, work);
        } catch (SQLException e) {
            if (earlier == null || earlier.isValid(1)) {
                throw e;
            }
            release();
            return execute(sql, values, work);
        }
    }

    private <T> T execute(String sql, @Nullable Object[] values, Work<T> work) throws SQLException {
        Connection connection = kept != null ? kept : connect();
        try (PreparedStatement statement =
                connection.prepareStatement(requireNonNull(dialect).translate(sql))) {
            for (int i = 0; i < values.length; i++) {
                statement.setObject(i + 1, values[i]);
            }
            return work.run(statement);
        }
    }

    private Connection connect() throws SQLException {
        Connection connection = source.getConnection();
        kept = connection;
        connection.setAutoCommit(true);
        if (dialect == null) {
            SqlDialect found = SqlDialect.of(connection);
            Schema.prepare(connection, found);
            dialect = found;
        }
        if (dialect == SqlDialect.POSTGRESQL) {
            connection.setNetworkTimeout(Runnable::run, NETWORK_TIMEOUT_MILLIS);
        }
        return connection;
    }

    private void release() {
        try {
            if (kept != null) {
                kept.close();
            }
        } catch (SQLException e) {
            Logs.runtime().debug("A connection to the database of tasks could not be closed", e);
        }
        kept = null;
    }

    @Override
    public void close() {
        lock.lock();
        try {
            closed = true;
            release();
        } finally {
            lock.unlock();
        }
    }
}
