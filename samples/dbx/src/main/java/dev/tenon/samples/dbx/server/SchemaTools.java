package dev.tenon.samples.dbx.server;

import dev.tenon.McpContext;
import dev.tenon.McpTool;
import dev.tenon.samples.dbx.config.SavedConnection;
import dev.tenon.samples.dbx.table.Table;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The tools that show what there is to query. */
public final class SchemaTools {
    static final String NO_CONNECTIONS = "No connections configured in DBX.";

    private final Workspace workspace;

    public SchemaTools(Workspace workspace) {
        this.workspace = workspace;
    }

    /** Lists the database connections saved in DBX. */
    @McpTool(title = "List connections", readOnly = true, openWorld = false)
    public String dbxListConnections() {
        List<List<String>> rows = workspace.connections("dbx_list_connections").stream()
                .map(SchemaTools::row)
                .toList();
        return Table.ofText(List.of("Name", "Type", "Host", "Port", "Database"), rows)
                .markdownOr(NO_CONNECTIONS);
    }

    /**
     * Lists all tables and views of a schema.
     *
     * @param connectionName a name from dbx_list_connections
     * @param schema by default public on PostgreSQL, and the connection's database on MySQL
     */
    @McpTool(title = "List tables", readOnly = true, openWorld = false)
    public String dbxListTables(String connectionName, @Nullable String schema, McpContext context) {
        return workspace
                .find("dbx_list_tables", connectionName)
                .database(context)
                .tables(given(schema))
                .markdownOr("No tables found.");
    }

    /**
     * Lists a table's columns, with their types, defaults and comments. Those of the primary key are marked (PK).
     *
     * @param connectionName a name from dbx_list_connections
     * @param table a name from dbx_list_tables, without quotes or schema
     * @param schema by default public on PostgreSQL, and the connection's database on MySQL
     */
    @McpTool(title = "Describe a table", readOnly = true, openWorld = false)
    public String dbxDescribeTable(String connectionName, String table, @Nullable String schema, McpContext context) {
        return workspace
                .find("dbx_describe_table", connectionName)
                .database(context)
                .columns(given(schema), table)
                .markdownOr("No columns found.");
    }

    /** Models often send an empty string for an argument that they mean to leave out. */
    static @Nullable String given(@Nullable String argument) {
        return argument == null || argument.isEmpty() ? null : argument;
    }

    private static List<String> row(SavedConnection saved) {
        // People paste a whole URL as the host, with or without its scheme. A file's path has no login.
        String host = saved.host()
                .replaceFirst("(?s)://.*@", "://***@")
                .replaceFirst("(?s)^[^/\\\\:]+:(?![/\\\\])(?!.*://).*@", "***@")
                .replaceFirst("(?is)\\b(password|pwd)=.*", "$1=***");
        return List.of(saved.name(), saved.type(), host, String.valueOf(saved.port()), saved.database());
    }
}
