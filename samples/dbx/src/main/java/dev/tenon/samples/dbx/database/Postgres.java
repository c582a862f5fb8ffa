package dev.tenon.samples.dbx.database;

import dev.tenon.samples.dbx.jdbc.Queries;
import dev.tenon.samples.dbx.table.Cell;
import dev.tenon.samples.sqlguard.Dialect;
import dev.tenon.samples.sqlguard.SqlGuard;
import dev.tenon.samples.sqlguard.Syntax;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.Query;

/** PostgreSQL and the databases that speak its protocol. */
final class Postgres implements Engine {
    /** Few enough that large cells fit in a small heap. */
    private static final int FETCH_ROWS = 17;

    private final Login login;

    Postgres(Login login) {
        this.login = login;
    }

    @Override
    public Connection connect() throws SQLException {
        Connection connection = PostgresLogin.connect(login);
        // The read-only flag takes effect only in a transaction.
        connection.setAutoCommit(login.writable());
        connection.setReadOnly(!login.writable());
        return connection;
    }

    @Override
    public Syntax syntax(Connection connection, Dialect dialect) throws SQLException {
        String standard = connection.unwrap(PGConnection.class).getParameterStatus("standard_conforming_strings");
        return standard == null || dialect == Dialect.REDSHIFT
                ? dialect
                : new Syntax.Session(dialect, !standard.equals("on"), true);
    }

    @Override
    public void prepareRead(Connection connection, Duration limit) throws SQLException {
        // Outside a transaction the setting would outlast the call in a connection pooler.
        if (!connection.getAutoCommit()) {
            try (Statement setup = connection.createStatement()) {
                setup.execute("SET LOCAL statement_timeout = " + limit.toMillis());
            }
        }
    }

    @Override
    public Statement execute(Connection connection, String sql, int maxRows) throws SQLException {
        checkDriverSeesOneStatement(connection, sql);
        Statement statement = connection.createStatement();
        statement.setEscapeProcessing(false);
        statement.setFetchSize(FETCH_ROWS);
        // This bounds the rows sent, also outside a transaction. A write with RETURNING still runs to its end.
        statement.setMaxRows(maxRows + 1);
        statement.execute(sql);
        return statement;
    }

    /** The driver splits a text by rules that are not quite the server's, and a second piece could be a COMMIT. */
    private static void checkDriverSeesOneStatement(Connection connection, String sql) throws SQLException {
        Query[] pieces = connection
                .unwrap(BaseConnection.class)
                .createQuery(sql, false, false)
                .query
                .getSubqueries();
        for (int i = 1; pieces != null && i < pieces.length; i++) {
            // A piece may only be a comment, which leaves one statement one.
            if (SqlGuard.whyNotOneStatement(Dialect.POSTGRESQL, "SELECT 1;" + pieces[i].getNativeSql())
                    .isPresent()) {
                throw new SQLException(
                        "The driver would split this text into several statements. Simplify its quoting.");
            }
        }
    }

    @Override
    public Cell cell(ResultSet rows, int column) throws SQLException {
        String text = rows.getString(column);
        boolean bool =
                ("t".equals(text) || "f".equals(text)) && rows.getMetaData().getColumnType(column) == Types.BIT;
        return Cell.of(bool ? String.valueOf("t".equals(text)) : text);
    }

    @Override
    public void cancel(Connection connection) throws SQLException {
        // Statement.cancel does nothing while later rows are being fetched.
        connection.unwrap(PGConnection.class).cancelQuery();
    }

    @Override
    public String schema(@Nullable String asked) {
        return asked == null ? "public" : asked;
    }

    @Override
    public boolean crossesDatabases() {
        return login.saved().isCockroach() || login.saved().type().equals("redshift");
    }

    @Override
    public String databasesQuery() {
        return "SELECT datname FROM pg_catalog.pg_database WHERE datallowconn ORDER BY 1";
    }

    @Override
    public String allTablesQuery() {
        return """
                SELECT n.nspname, c.relname
                FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
                WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f') ORDER BY 1, 2""";
    }

    @Override
    public String tablesQuery() {
        return """
                SELECT c.relname, CASE c.relkind WHEN 'v' THEN 'VIEW' WHEN 'm' THEN 'MATERIALIZED VIEW'
                                                 WHEN 'f' THEN 'FOREIGN' ELSE 'BASE TABLE' END,
                       pg_catalog.obj_description(c.oid, 'pg_class')
                FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
                WHERE n.nspname = ? AND c.relkind IN ('r', 'p', 'v', 'm', 'f') ORDER BY 1""";
    }

    @Override
    public List<List<String>> columns(Connection connection, String schema, String table) throws SQLException {
        // A generated column's expression is kept where a default would be. Older servers lack the flag.
        boolean hasFlag = connection.getMetaData().getDatabaseMajorVersion() >= 12;
        String query = """
                SELECT a.attname::text || CASE WHEN a.attnum = ANY (k.conkey) THEN ' (PK)' ELSE '' END,
                       pg_catalog.format_type(a.atttypid, a.atttypmod) || CASE WHEN %1$s THEN ' (generated)' ELSE '' END,
                       CASE WHEN a.attnotnull THEN 'NO' ELSE 'YES' END,
                       CASE WHEN NOT %1$s THEN pg_catalog.pg_get_expr(d.adbin, d.adrelid) END,
                       pg_catalog.col_description(c.oid, a.attnum)
                FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
                JOIN pg_catalog.pg_attribute a ON a.attrelid = c.oid AND a.attnum > 0 AND NOT a.attisdropped
                LEFT JOIN pg_catalog.pg_attrdef d ON d.adrelid = c.oid AND d.adnum = a.attnum
                LEFT JOIN pg_catalog.pg_constraint k ON k.conrelid = c.oid AND k.contype = 'p'
                WHERE n.nspname = ? AND c.relname = ? ORDER BY a.attnum""".formatted(hasFlag ? "a.attgenerated <> ''" : "false");
        return Queries.rows(connection, query, schema, table);
    }
}
