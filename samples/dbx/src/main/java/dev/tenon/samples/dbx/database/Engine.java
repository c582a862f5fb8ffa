package dev.tenon.samples.dbx.database;

import dev.tenon.samples.dbx.table.Cell;
import dev.tenon.samples.sqlguard.Dialect;
import dev.tenon.samples.sqlguard.Syntax;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What differs between the JDBC drivers. An engine serves one call. */
interface Engine {
    int CONNECT_SECONDS = 10;

    /** Opens a connection that either commits each statement, or is in the database's read-only mode and never commits. */
    Connection connect() throws SQLException;

    /** Returns how the connection reads quotes, where it can say. */
    default Syntax syntax(Connection connection, Dialect dialect) throws SQLException {
        return dialect;
    }

    /** Called before a plain read. The server's own time limit is for when this process is killed meanwhile. */
    default void prepareRead(Connection connection, Duration limit) throws SQLException {}

    /** Runs SQL as it is written, with the rows left to be fetched a few at a time. */
    Statement execute(Connection connection, String sql, int maxRows) throws SQLException;

    /** Reads a value of the current row without passing it through a Java type that could change it. */
    Cell cell(ResultSet rows, int column) throws SQLException;

    /** Stops what the connection is running. Another thread calls this. */
    void cancel(Connection connection) throws SQLException;

    /** Called before closing a connection that has unread rows. */
    default void abandonRows(Connection connection) throws SQLException {}

    /** Returns the schema to look in. */
    String schema(@Nullable String asked);

    /** Whether a statement can name a table of another database. */
    boolean crossesDatabases();

    /** Gives the name of each database. */
    String databasesQuery();

    /** Gives the schema and name of each table and view. */
    String allTablesQuery();

    /** Takes a schema, and gives each table's name, type and comment. */
    String tablesQuery();

    /** Returns each column's name, type, YES or NO for nullable, default and comment. */
    List<List<String>> columns(Connection connection, String schema, String table) throws SQLException;
}
