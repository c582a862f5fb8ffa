package dev.tenon.tasks.internal.store;

import dev.tenon.spi.settings.UsageException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/** Makes the tables where there are none, and refuses those of another format. */
final class Schema {
    private static final int FORMAT = 1;

    private static final List<String> TABLES = List.of(
            """
            CREATE TABLE IF NOT EXISTS tenon_tasks (
              id TEXT PRIMARY KEY,
              owner TEXT NOT NULL,
              revision BIGINT NOT NULL,
              created_at BIGINT NOT NULL,
              expires_at BIGINT NOT NULL,
              status TEXT NOT NULL,
              bytes BIGINT NOT NULL,
              fetched INTEGER NOT NULL,
              runner TEXT,
              lease_until BIGINT NOT NULL,
              details TEXT NOT NULL,
              result TEXT)
            """,
            "CREATE INDEX IF NOT EXISTS tenon_tasks_owner ON tenon_tasks (owner, fetched, created_at, bytes)",
            "CREATE INDEX IF NOT EXISTS tenon_tasks_runner ON tenon_tasks (runner)",
            "CREATE INDEX IF NOT EXISTS tenon_tasks_expiry ON tenon_tasks (expires_at)",
            "CREATE TABLE IF NOT EXISTS tenon_tasks_format (version INTEGER NOT NULL)",
            "INSERT INTO tenon_tasks_format SELECT " + FORMAT + " WHERE NOT EXISTS (SELECT 1 FROM tenon_tasks_format)");

    private Schema() {}

    static void prepare(Connection connection, SqlDialect dialect) throws SQLException {
        int found;
        try {
            // Reading comes first, so that an account that may not create tables can use those that are there.
            found = format(connection);
        } catch (SQLException noTables) {
            create(connection, dialect);
            found = format(connection);
        }
        if (found != FORMAT) {
            throw new UsageException(
                    "The table tenon_tasks has format " + found + ", and this version of Tenon reads format " + FORMAT
                            + ". Upgrade Tenon, or use another database.");
        }
    }

    private static int format(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery("SELECT version FROM tenon_tasks_format")) {
            if (!rows.next()) {
                throw new SQLException("The table tenon_tasks_format is empty");
            }
            return rows.getInt(1);
        }
    }

    /** Each step can be repeated, and the format is written last, so a crash in between does no harm. */
    private static void create(Connection connection, SqlDialect dialect) throws SQLException {
        String script = String.join(";\n", TABLES);
        try (Statement statement = connection.createStatement()) {
            // Replicas start together, and in PostgreSQL two that create one table at once collide.
            statement.executeUpdate(
                    dialect == SqlDialect.POSTGRESQL
                            ? "DO $$ BEGIN PERFORM pg_advisory_xact_lock(hashtext('tenon_tasks'));\n" + script
                                    + "; END $$"
                            : script);
        }
    }
}
