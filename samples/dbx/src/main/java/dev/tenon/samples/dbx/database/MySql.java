package dev.tenon.samples.dbx.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.samples.dbx.config.SavedConnection;
import dev.tenon.samples.dbx.jdbc.Queries;
import dev.tenon.samples.dbx.table.Cell;
import dev.tenon.samples.sqlguard.Dialect;
import dev.tenon.samples.sqlguard.SqlGuard;
import dev.tenon.samples.sqlguard.Syntax;
import java.lang.System.Logger.Level;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** MySQL, MariaDB and the databases that speak their protocol. */
final class MySql implements Engine {
    private static final System.Logger LOG = System.getLogger("dbx");
    private static final Set<Integer> BINARY = Set.of(Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB);

    private final SavedConnection saved;
    private final Login login;

    /** What follows a TIMESTAMP, which the server sends in the session's zone without saying so. */
    private String zone = "";

    MySql(Login login) {
        this.saved = login.saved();
        this.login = login;
    }

    @Override
    public Connection connect() throws SQLException {
        Connection connection = MySqlLogin.connect(login);
        try (Statement setup = connection.createStatement()) {
            if (!login.writable()) {
                enterReadOnlyMode(connection, setup);
            }
            if (!saved.isBareMysql()) {
                zone = zone(setup);
            }
            // From here on a statement is stopped by its time limit.
            connection.setNetworkTimeout(Runnable::run, 0);
            return connection;
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
    }

    @Override
    public Syntax syntax(Connection connection, Dialect dialect) throws SQLException {
        if (saved.isBareMysql()) {
            return dialect;
        }
        String modes = Queries.rows(connection, "SELECT @@sql_mode").get(0).get(0);
        return new Syntax.Session(dialect, !modes.contains("NO_BACKSLASH_ESCAPES"), modes.contains("ANSI_QUOTES"));
    }

    private void enterReadOnlyMode(Connection connection, Statement setup) throws SQLException {
        // A read-only transaction alone lets DROP through, which commits first.
        String readOnlySession = "SET SESSION TRANSACTION READ ONLY";
        if (!saved.isBareMysql()
                && !connection.getMetaData().getDatabaseProductVersion().contains("TiDB")) {
            setup.execute(readOnlySession);
            setup.execute("START TRANSACTION READ ONLY");
            return;
        }
        // These have no stored functions, and may refuse or ignore the mode. It guards a mislabelled MySQL.
        try {
            setup.execute(readOnlySession);
        } catch (SQLException e) {
            LOG.log(Level.DEBUG, "The server has no read-only mode: {0}", e.getMessage());
        }
    }

    @Override
    public void prepareRead(Connection connection, Duration limit) throws SQLException {
        if (!saved.isBareMysql()) {
            try (Statement setup = connection.createStatement()) {
                limitTime(setup, limit);
            }
        }
    }

    /** The session keeps its zone: at a fixed offset, DATE(x) and WHERE x = '..' would be wrong for half the year. */
    private static String zone(Statement setup) throws SQLException {
        try (ResultSet row = setup.executeQuery(
                "SELECT @@time_zone, @@system_time_zone, TIMESTAMPDIFF(MINUTE, UTC_TIMESTAMP(), NOW())")) {
            row.next();
            String name = row.getString(1);
            if (!name.equals("SYSTEM")) {
                return name.matches("[+-].*") ? name : " " + name;
            }
            // The system's zone is known only by an abbreviation, which changes with the season.
            String now = ZoneOffset.ofTotalSeconds(60 * row.getInt(3)).getId().replace("Z", "+00:00");
            return "UTC".equals(row.getString(2)) ? now : " server time (now " + now + ")";
        }
    }

    private static void limitTime(Statement setup, Duration limit) throws SQLException {
        boolean mariaDb =
                setup.getConnection().getMetaData().getDatabaseProductVersion().contains("MariaDB");
        try {
            setup.execute(
                    mariaDb
                            ? "SET max_statement_time = " + limit.toSeconds()
                            : "SET max_execution_time = " + limit.toMillis());
        } catch (SQLException e) {
            LOG.log(Level.DEBUG, "The server has no time limit of its own: {0}", e.getMessage());
        }
    }

    @Override
    public Statement execute(Connection connection, String sql, int maxRows) throws SQLException {
        try {
            return stream(connection, sql);
        } catch (SQLException e) {
            if (e.getErrorCode() != MySqlPlans.READ_ONLY_TRANSACTION || login.writable()) {
                throw e;
            }
            Syntax syntax = syntax(connection, Dialect.MYSQL);
            if (!SqlGuard.plansAWrite(syntax, sql)) {
                throw e;
            }
            MySqlPlans.leaveReadOnlyMode(connection, syntax, sql);
            return stream(connection, sql);
        }
    }

    private static Statement stream(Connection connection, String sql) throws SQLException {
        Statement statement = connection.createStatement();
        statement.setEscapeProcessing(false);
        // Streamed, because a LIMIT in the SQL would override setMaxRows.
        statement.setFetchSize(1);
        statement.execute(sql);
        return statement;
    }

    @Override
    public Cell cell(ResultSet rows, int column) throws SQLException {
        ByteBuffer sent = rows.getObject(column, ByteBuffer.class);
        if (sent == null) {
            return Cell.of(null);
        }
        byte[] bytes = new byte[sent.remaining()];
        sent.get(bytes);
        ResultSetMetaData columns = rows.getMetaData();
        return switch (columns.getColumnTypeName(column)) {
            case "BIT" -> Cell.of(new String(bytes, UTF_8));
            case "TIMESTAMP" -> Cell.of(new String(bytes, UTF_8) + zone);
            default ->
                BINARY.contains(columns.getColumnType(column))
                        ? Cell.ofBytes(bytes)
                        : Cell.of(new String(bytes, UTF_8));
        };
    }

    @Override
    public void cancel(Connection connection) throws SQLException {
        connection.unwrap(org.mariadb.jdbc.Connection.class).cancelCurrentQuery();
    }

    /** The server would go on until it next sends, and an ordinary close would read all the rest. */
    @Override
    public void abandonRows(Connection connection) throws SQLException {
        try {
            cancel(connection);
        } finally {
            connection.abort(Runnable::run);
        }
    }

    @Override
    public String schema(@Nullable String asked) {
        // Callers of DBX's own server pass "public" to every kind of database.
        return asked == null || (asked.equals("public") && !login.database().isEmpty()) ? login.database() : asked;
    }

    @Override
    public boolean crossesDatabases() {
        return true;
    }

    @Override
    public String databasesQuery() {
        return "SELECT schema_name FROM information_schema.schemata ORDER BY 1";
    }

    @Override
    public String allTablesQuery() {
        return "SELECT table_schema, table_name FROM information_schema.tables ORDER BY 1, 2";
    }

    @Override
    public String tablesQuery() {
        return """
                SELECT table_name, table_type, IF(table_type = 'VIEW', '', table_comment)
                FROM information_schema.tables WHERE table_schema = ? ORDER BY 1""";
    }

    @Override
    public List<List<String>> columns(Connection connection, String schema, String table) throws SQLException {
        // Without a primary key, the server also marks the first UNIQUE NOT NULL index as PRI.
        boolean hasKey = saved.isBareMysql()
                || !Queries.rows(connection, """
                SELECT 1 FROM information_schema.statistics
                WHERE table_schema = ? AND table_name = ? AND index_name = 'PRIMARY'""", schema, table).isEmpty();
        return Queries.rows(connection, """
                SELECT CONCAT(column_name, IF(column_key = 'PRI', ?, '')),
                       CONCAT(column_type, IF(extra REGEXP 'VIRTUAL|STORED|PERSISTENT', ' (generated)', '')),
                       is_nullable, NULLIF(column_default, 'NULL'), column_comment
                FROM information_schema.columns WHERE table_schema = ? AND table_name = ?
                ORDER BY ordinal_position""", hasKey ? " (PK)" : "", schema, table);
    }
}
