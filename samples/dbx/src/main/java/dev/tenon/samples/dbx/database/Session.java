package dev.tenon.samples.dbx.database;

import dev.tenon.McpContext;
import dev.tenon.ToolException;
import dev.tenon.samples.dbx.table.Cell;
import java.lang.System.Logger.Level;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.mariadb.jdbc.export.MaxAllowedPacketException;

/**
 * A call's connection, which opens when it is first needed. Nothing is pooled: closing it discards its transaction, locks
 * and settings, and no statement can run twice.
 */
final class Session implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger("dbx");

    interface Work<T> {
        T run(Connection connection) throws SQLException;
    }

    private record Open(Connection connection, StatementStopper stopper) {}

    private final Engine engine;
    private final Login login;
    private final McpContext context;
    private @Nullable Open open;

    Session(Engine engine, Login login, McpContext context) {
        this.engine = engine;
        this.login = login;
        this.context = context;
    }

    /** The time after which this process stops a statement. */
    Duration timeLeft() {
        Duration call = context.timeLeft().orElseThrow();
        return login.timeout().filter(limit -> limit.compareTo(call) < 0).orElse(call);
    }

    boolean wasStopped() {
        return context.isCancelled() || (open != null && open.stopper().ranOutOfTime());
    }

    <T> T run(Work<T> work) {
        Connection connection = connection();
        try {
            if (wasStopped()) {
                throw new SQLException("Stopped.");
            }
            return work.run(connection);
        } catch (SQLException e) {
            throw failure(e);
        } catch (OutOfMemoryError e) {
            // The driver is left in the middle of a row.
            abandonRows(connection);
            throw failure(new SQLException(e));
        }
    }

    void abandonRows(Connection connection) {
        try {
            engine.abandonRows(connection);
        } catch (SQLException e) {
            LOG.log(Level.DEBUG, "The rest of a result was not cancelled: {0}", e.getMessage());
        }
    }

    @Override
    public void close() {
        if (open != null) {
            open.stopper().close();
            try {
                open.connection().close();
            } catch (SQLException e) {
                LOG.log(Level.DEBUG, "A connection did not close in order: {0}", e.getMessage());
            }
        }
    }

    private Connection connection() {
        if (open == null) {
            Connection connection = connect();
            StatementStopper stopper = new StatementStopper(engine, connection);
            open = new Open(connection, stopper);
            login.timeout().ifPresent(stopper::stopAfter);
            // Tenon cancels a call at its deadline too. On a cancelled call, the callback would block this thread.
            if (!context.isCancelled()) {
                context.onCancel(stopper::stop);
            }
        }
        return open.connection();
    }

    private Connection connect() {
        try {
            return engine.connect();
        } catch (SQLException e) {
            // Class 28 is a refused login. PostgreSQL's driver gives 08004 when it has no password to send.
            boolean refused = String.valueOf(e.getSQLState()).matches("28.*|08004");
            String hint = refused && login.password().isEmpty()
                    ? " No password for it was found in DBX's files or the keyring (on Linux that needs secret-tool)."
                    : "";
            throw new ToolException("Cannot connect to \"" + login.saved().name() + "\": " + e.getMessage() + hint, e);
        }
    }

    private ToolException failure(SQLException e) {
        boolean lost = String.valueOf(e.getSQLState()).startsWith("08");
        // MariaDB's driver refuses a row beyond a share of the heap.
        boolean tooLarge =
                e.getCause() instanceof OutOfMemoryError || e.getCause() instanceof MaxAllowedPacketException;
        String cause;
        if (context.isCancelled()) {
            cause = "the statement was stopped.";
        } else if (wasStopped()) {
            cause = "the statement was stopped at its time limit of "
                    + login.timeout().orElseThrow().toSeconds() + " s.";
        } else if (tooLarge) {
            cause = "the values are too large for this server's memory. Select a part, as with substr.";
        } else {
            // A message can quote a whole value.
            cause = Cell.shorten(String.valueOf(e.getMessage()));
        }
        boolean unsure = login.writable() && (lost || wasStopped() || tooLarge);
        return new ToolException(
                "Query error: " + cause + (unsure ? " Check whether it took effect before you repeat it." : ""), e);
    }
}
