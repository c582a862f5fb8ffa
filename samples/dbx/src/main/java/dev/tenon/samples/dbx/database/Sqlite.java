package dev.tenon.samples.dbx.database;

import dev.tenon.samples.dbx.config.DataFolder;
import dev.tenon.samples.dbx.config.SavedConnection;
import dev.tenon.samples.dbx.jdbc.Queries;
import dev.tenon.samples.dbx.jdbc.SqliteLibrary;
import dev.tenon.samples.dbx.table.Cell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteConnection;
import org.sqlite.SQLiteLimits;

/** SQLite files. */
record Sqlite(Login login) implements Engine {
    @Override
    public Connection connect() throws SQLException {
        SQLiteConfig config = SqliteLibrary.config();
        config.setReadOnly(!login.writable());
        // DBX's driver turns this on, so its users count on it.
        config.enforceForeignKeys(true);
        Connection connection = config.createConnection("jdbc:sqlite:" + file().toUri());
        if (!login.writable()) {
            // VACUUM INTO writes a file even from a read-only connection, by attaching it.
            connection.unwrap(SQLiteConnection.class).setLimit(SQLiteLimits.SQLITE_LIMIT_ATTACHED, 0);
        }
        return connection;
    }

    private Path file() {
        SavedConnection saved = login.saved();
        DataFolder folder = login.store().folder();
        String home = Matcher.quoteReplacement(System.getProperty("user.home"));
        try {
            Path file = Path.of(saved.host().replaceFirst("^~(?=/)", home));
            if (!Files.isRegularFile(file)) {
                throw Database.unusable(saved, "there is no file " + file);
            }
            if (Files.exists(folder.database()) && Files.isSameFile(file, folder.database())) {
                throw Database.unusable(saved, "it is DBX's own store of passwords and permissions");
            }
            return file;
        } catch (IOException | InvalidPathException e) {
            throw Database.unusable(saved, e.toString());
        }
    }

    /** Prepared, because a plain statement also takes the driver's own "backup" and "restore" commands. */
    @Override
    public Statement execute(Connection connection, String sql, int maxRows) throws SQLException {
        PreparedStatement statement = connection.prepareStatement(sql);
        statement.execute();
        return statement;
    }

    @Override
    public Cell cell(ResultSet rows, int column) throws SQLException {
        return rows.getObject(column) instanceof byte[] bytes ? Cell.ofBytes(bytes) : Cell.of(rows.getString(column));
    }

    @Override
    public void cancel(Connection connection) throws SQLException {
        connection.unwrap(SQLiteConnection.class).getDatabase().interrupt();
    }

    @Override
    public String schema(@Nullable String asked) {
        return asked == null || asked.equals("public") ? "main" : asked;
    }

    @Override
    public boolean crossesDatabases() {
        return false;
    }

    @Override
    public String databasesQuery() {
        return "SELECT 'main'";
    }

    @Override
    public String allTablesQuery() {
        return "SELECT schema, name FROM pragma_table_list WHERE name NOT GLOB 'sqlite_*' ORDER BY name";
    }

    @Override
    public String tablesQuery() {
        return """
                SELECT name, CASE type WHEN 'view' THEN 'VIEW' ELSE 'BASE TABLE' END, NULL FROM pragma_table_list
                WHERE schema = ? AND name NOT GLOB 'sqlite_*' ORDER BY name""";
    }

    /** A lone INTEGER key is the row's id, and is never NULL although it is not declared so. */
    @Override
    public List<List<String>> columns(Connection connection, String schema, String table) throws SQLException {
        return Queries.rows(connection, """
                SELECT name || iif(pk > 0, ' (PK)', ''), trim(type || iif(hidden > 1, ' (generated)', '')),
                       iif("notnull" OR (pk = 1 AND max(pk) OVER () = 1 AND upper(type) = 'INTEGER'), 'NO', 'YES'),
                       dflt_value, NULL
                FROM pragma_table_xinfo(?2, 'main') WHERE ?1 = 'main' AND hidden <> 1 ORDER BY cid""", schema, table);
    }
}
