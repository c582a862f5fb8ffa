package dev.tenon.samples.dbx.server;

import dev.tenon.McpContext;
import dev.tenon.McpTool;
import dev.tenon.ToolException;
import dev.tenon.samples.dbx.config.Access;
import dev.tenon.samples.dbx.database.Database;
import dev.tenon.samples.dbx.desktop.Bridge;
import dev.tenon.samples.sqlguard.Dialect;
import jakarta.validation.constraints.NotBlank;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The tools that show something to the user in the desktop app. */
public final class DesktopTools {
    private static final String OPEN_TOOL = "dbx_open_table";
    private static final String SHOW_TOOL = "dbx_execute_and_show";

    /** DBX hides these tools from an agent whose view the environment narrows, since the app knows nothing of that. */
    public static final Set<String> NAMES = Set.of(OPEN_TOOL, SHOW_TOOL);

    private static final Pattern INNER_SEMICOLON = Pattern.compile(";\\s*+[^;]");

    private final Workspace workspace;

    public DesktopTools(Workspace workspace) {
        this.workspace = workspace;
    }

    /**
     * Opens a table in the DBX desktop app for the user to see. It works for every kind of connection.
     *
     * @param connectionName a name from dbx_list_connections
     * @param connectionId an id from dbx_list_connections, instead of the name
     * @param table the table's name
     * @param database by default the connection's database
     * @param schema the table's schema
     */
    @McpTool(title = "Open a table in DBX", destructive = false, idempotent = true, openWorld = false)
    public String dbxOpenTable(
            @NotBlank @Nullable String connectionName,
            @NotBlank @Nullable String connectionId,
            String table,
            @NotBlank @Nullable String database,
            @NotBlank @Nullable String schema,
            McpContext context) {
        Target target = workspace.find(OPEN_TOOL, connectionName, connectionId).in(database);
        checkNameIsUnique(target);
        Map<String, String> fields = fields(target, database);
        fields.put("table", table);
        Optional.ofNullable(schema).ifPresent(name -> {
            target.checkSchema(name);
            fields.put("schema", name);
        });
        Bridge.post(target.store().folder().bridgePort(), "/open-table", fields, Duration.ZERO, context);
        return "Opened " + table + " in DBX";
    }

    /**
     * Has the DBX desktop app run one SQL statement and show the result to the user. No rows come back. It must be a read,
     * unless the user has allowed writes.
     *
     * @param connectionName a name from dbx_list_connections
     * @param connectionId an id from dbx_list_connections, instead of the name
     * @param sql one statement in the database's own dialect
     * @param database by default the connection's database
     */
    @McpTool(title = "Run a query in DBX", openWorld = false)
    public String dbxExecuteAndShow(
            @NotBlank @Nullable String connectionName,
            @NotBlank @Nullable String connectionId,
            String sql,
            @NotBlank @Nullable String database,
            McpContext context) {
        Target target = workspace.find(SHOW_TOOL, connectionName, connectionId).in(database);
        checkNameIsUnique(target);
        checkStatement(target, sql, context);
        Map<String, String> fields = fields(target, database);
        fields.put("sql", sql);
        Duration limit = target.store()
                .policy()
                .timeout(target.saved())
                .or(context::timeLeft)
                .orElseThrow();
        Bridge.post(target.store().folder().bridgePort(), "/execute-query", fields, limit, context);
        return "Query sent to DBX";
    }

    /** An older app goes by the name alone. A namesake could be hidden, read-only or of another dialect. */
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
    private static void checkStatement(Target target, String sql, McpContext context) {
        Gate gate = target.gate();
        Optional<Dialect> dialect = Database.dialect(target.saved());
        dialect.ifPresent(known -> gate.admit(known, sql));
        if (target.reach().isPresent()) {
            try (Database opened = target.open(false, context)) {
                target.checkReach(dialect.orElseThrow(), sql, opened.catalog()::databasesInReach);
            }
        } else if (gate.admitsAnything()) {
            return;
        }
        if (dialect.isEmpty()) {
            throw gate.refusal("Statements for " + target.saved().type() + " cannot be checked.", Access.FULL);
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
        fields.put("connection_id", target.saved().id());
        fields.compute("database", (name, absent) -> database);
        return fields;
    }
}
