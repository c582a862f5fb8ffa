package dev.tenon.samples.dbx.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.samples.dbx.config.SavedConnection;
import dev.tenon.samples.dbx.database.UrlParams.Tls;
import dev.tenon.samples.dbx.table.Cell;
import dev.tenon.samples.sqlguard.Dialect;
import dev.tenon.samples.sqlguard.SqlGuard;
import java.net.URLEncoder;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.Properties;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.postgresql.Driver;
import org.postgresql.PGConnection;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.Query;

/** PostgreSQL and Redshift. */
final class Postgres implements Engine {
    /** Few enough that large cells fit in a small heap. */
    private static final int FETCH_ROWS = 17;

    private final SavedConnection saved;
    private final Supplier<String> password;

    Postgres(SavedConnection saved, Supplier<String> password) {
        this.saved = saved;
        this.password = password;
    }

    @Override
    public Connection connect(boolean writable) throws SQLException {
        UrlParams params = new UrlParams(saved);
        String url = "jdbc:postgresql://" + params.address() + "/" + URLEncoder.encode(saved.postgresDatabase(), UTF_8);
        Connection connection = new Driver().connect(url, properties(params));
        // The read-only flag takes effect only in a transaction.
        connection.setAutoCommit(writable);
        connection.setReadOnly(!writable);
        return connection;
    }

    private Properties properties(UrlParams params) {
        Properties properties = new Properties();
        Optional<String> ca = params.take("sslrootcert", "sslca");
        // To libpq, "system" names the public authorities, and demands the full check.
        boolean system = ca.equals(Optional.of("system"));
        ca.filter(file -> !system).ifPresent(file -> properties.setProperty("sslrootcert", file));
        Tls asked = params.takeTls(Tls.PREFER, ca.isPresent());
        Tls tls = system ? Tls.VERIFY_FULL : asked;
        properties.setProperty("sslmode", tls.name().toLowerCase(Locale.ROOT).replace('_', '-'));
        for (String name : new String[] {"sslcert", "sslkey", "sslpassword", "options"}) {
            params.take(name).ifPresent(value -> properties.setProperty(name, value));
        }
        if (!properties.containsKey("sslrootcert")
                && !properties.containsKey("sslcert")
                && tls.compareTo(Tls.VERIFY_CA) >= 0) {
            // DBX trusts the public authorities. The driver would look only in ~/.postgresql.
            properties.setProperty("sslfactory", "org.postgresql.ssl.DefaultJavaSSLFactory");
        }
        params.take("channelbinding").ifPresent(value -> properties.setProperty("channelBinding", value));
        params.take("currentschema", "searchpath").ifPresent(value -> properties.setProperty("currentSchema", value));
        properties.setProperty("ApplicationName", params.take("applicationname").orElse("dbx-mcp"));
        params.checkRestIsHarmless();
        properties.setProperty("user", saved.username());
        properties.setProperty("password", password.get());
        properties.setProperty("loginTimeout", String.valueOf(CONNECT_SECONDS));
        properties.setProperty("binaryTransfer", "false");
        return properties;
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
    public Statement execute(Connection connection, String sql) throws SQLException {
        checkDriverSeesOneStatement(connection, sql);
        Statement statement = connection.createStatement();
        statement.setEscapeProcessing(false);
        statement.setFetchSize(FETCH_ROWS);
        // This bounds the rows sent, also outside a transaction. A write with RETURNING still runs to its end.
        statement.setMaxRows(Results.MAX_ROWS + 1);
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
    public String tablesQuery() {
        return """
                SELECT c.relname, CASE c.relkind WHEN 'v' THEN 'VIEW' WHEN 'm' THEN 'MATERIALIZED VIEW'
                                                 WHEN 'f' THEN 'FOREIGN' ELSE 'BASE TABLE' END
                FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
                WHERE n.nspname = ? AND c.relkind IN ('r', 'p', 'v', 'm', 'f') ORDER BY 1""";
    }

    @Override
    public String columnsQuery() {
        return """
                SELECT a.attname::text || CASE WHEN a.attnum = ANY (k.conkey) THEN ' (PK)' ELSE '' END,
                       pg_catalog.format_type(a.atttypid, a.atttypmod),
                       CASE WHEN a.attnotnull THEN 'NO' ELSE 'YES' END,
                       pg_catalog.pg_get_expr(d.adbin, d.adrelid), pg_catalog.col_description(c.oid, a.attnum)
                FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
                JOIN pg_catalog.pg_attribute a ON a.attrelid = c.oid AND a.attnum > 0 AND NOT a.attisdropped
                LEFT JOIN pg_catalog.pg_attrdef d ON d.adrelid = c.oid AND d.adnum = a.attnum
                LEFT JOIN pg_catalog.pg_constraint k ON k.conrelid = c.oid AND k.contype = 'p'
                WHERE n.nspname = ? AND c.relname = ? ORDER BY a.attnum""";
    }
}
