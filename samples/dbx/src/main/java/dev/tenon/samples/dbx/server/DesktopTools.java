package dev.tenon.samples.dbx.server;

import dev.tenon.McpTool;
import dev.tenon.ToolException;
import dev.tenon.samples.dbx.config.Access;
import dev.tenon.samples.dbx.database.Database;
import dev.tenon.samples.dbx.desktop.Bridge;
import dev.tenon.samples.dbx.server.Workspace.Target;
import dev.tenon.samples.sqlguard.Dialect;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The tools that show something to the user in the desktop app. */
public final class DesktopTools {
    private static final Pattern INNER_SEMICOLON = Pattern.compile(";\\s*+[^;]");

    private final Workspace workspace;

    public DesktopTools(Workspace workspace) {
        this.workspace = workspace;
    }

    /**
     * Opens a table in the DBX desktop app for the user to see. It works for every kind of connection.
     *
     * @param connectionName a name from dbx_list_connections
     * @param table the table's name
     * @param database by default the connection's database
     * @param schema the table's schema
     */
    @McpTool(title = "Open a table in DBX", destructive = false, idempotent = true, openWorld = false)
    public String dbxOpenTable(
            String connectionName, String table, @Nullable String database, @Nullable String schema) {
        Target target = workspace.find("dbx_open_table", connectionName);
        Map<String, String> fields = fields(target, database);
        fields.put("table", table);
        fields.compute("schema", (name, absent) -> SchemaTools.given(schema));
        Bridge.post(target.store().folder().bridgePort(), "/open-table", fields);
        return "Opened " + table + " in DBX";
    }

    /**
     * Has the DBX desktop app run one SQL statement and show the result to the user. No rows come back. It must be a read,
     * unless the user has allowed writes.
     *
     * @param connectionName a name from dbx_list_connections
     * @param sql one statement in the database's own dialect
     * @param database by default the connection's database
     */
    @McpTool(title = "Run a query in DBX", openWorld = false)
    public String dbxExecuteAndShow(String connectionName, String sql, @Nullable String database) {
        Target target = workspace.find("dbx_execute_and_show", connectionName);
        checkNameIsUnique(target);
        checkStatement(target, sql);
        Map<String, String> fields = fields(target, database);
        fields.put("sql", sql);
        Bridge.post(target.store().folder().bridgePort(), "/execute-query", fields);
        return "Query sent to DBX";
    }

    /** The app finds the connection by name. A namesake could be hidden, read-only or of another dialect. */
    private static void checkNameIsUnique(Target target) {
        String name = target.saved().name();
        if (target.store().connections().stream()
                        .filter(other -> other.name().equalsIgnoreCase(name))
                        .count()
                > 1) {
            throw new ToolException("DBX has several connections named \"" + name + "\". Ask the user to rename one.");
        }
    }

    /** The app runs whatever it is sent, in no read-only mode. */
    private static void checkStatement(Target target, String sql) {
        Access access = target.access();
        Optional<Dialect> dialect = Database.dialect(target.saved());
        dialect.ifPresent(known -> Gate.admit(known, access, sql));
        if (access == Access.FULL) {
            return;
        }
        if (dialect.isEmpty()) {
            throw Gate.refusal("Statements for " + target.saved().type() + " cannot be checked.", access);
        }
        // The app splits the text by rules of its own, which are the same for all dialects.
        if (INNER_SEMICOLON.matcher(sql).find()) {
            throw new ToolException("Refused: DBX may split the text at a semicolon, even one in a string or comment."
                    + " Leave it out, or use dbx_execute_query.");
        }
    }

    private static Map<String, String> fields(Target target, @Nullable String database) {
        Map<String, String> fields = new HashMap<>();
        fields.put("connection_name", target.saved().name());
        fields.compute("database", (name, absent) -> SchemaTools.given(database));
        return fields;
    }
}
