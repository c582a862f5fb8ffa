package dev.tenon.samples.dbx.database;

import dev.tenon.samples.dbx.jdbc.Queries;
import dev.tenon.samples.sqlguard.SqlGuard;
import dev.tenon.samples.sqlguard.Syntax;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/**
 * Lets MySQL plan a write, which it refuses in its read-only mode. Planning can call a stored function, also through a
 * view, and that can write for good. A column's DEFAULT can advance a sequence. So the mode is left only
 * for a text that names none of these.
 */
final class MySqlPlans {
    static final int READ_ONLY_TRANSACTION = 1792;

    private static final String ROUTINES_AND_VIEWS = """
            SELECT routine_schema, routine_name, routine_schema = DATABASE() FROM information_schema.routines
            UNION ALL SELECT table_schema, table_name, table_schema = DATABASE() FROM information_schema.tables
            WHERE table_type = 'VIEW'""";

    private MySqlPlans() {}

    static void leaveReadOnlyMode(Connection connection, Syntax syntax, String sql) throws SQLException {
        List<List<String>> all = Queries.rows(connection, ROUTINES_AND_VIEWS);
        List<String> named = all.stream()
                .map(row -> row.get(0))
                .distinct()
                .filter(schema -> SqlGuard.mayMention(syntax, sql, List.of(schema)))
                .toList();
        List<String> inReach = all.stream()
                .filter(row -> row.get(2).equals("1") || named.contains(row.get(0)))
                .map(row -> row.get(1))
                .toList();
        if (SqlGuard.mayMention(syntax, sql, inReach) || SqlGuard.mayMention(syntax, sql, List.of("default"))) {
            throw new SQLException("In read-only mode, a write that names a view, a stored function or DEFAULT cannot"
                    + " be planned. Explain a SELECT with the same WHERE.");
        }
        try (Statement setup = connection.createStatement()) {
            setup.execute("ROLLBACK");
            setup.execute("SET SESSION TRANSACTION READ WRITE");
            setup.execute("START TRANSACTION");
        }
    }
}
