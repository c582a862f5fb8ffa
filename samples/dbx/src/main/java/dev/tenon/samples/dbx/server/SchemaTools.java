package dev.tenon.samples.dbx.server;

import dev.tenon.McpContext;
import dev.tenon.McpParam;
import dev.tenon.McpTool;
import dev.tenon.ToolException;
import dev.tenon.samples.dbx.config.SavedConnection;
import dev.tenon.samples.dbx.database.Database;
import dev.tenon.samples.dbx.table.Table;
import jakarta.validation.constraints.NotBlank;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The tools that show what there is to query. */
public final class SchemaTools {
    static final String NO_CONNECTIONS = "No connections configured in DBX.";

    private static final int MAX_TABLES = 20;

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
        return Table.ofText(List.of("Name", "Type", "Host", "Port", "Database", "ID"), rows)
                .markdownOr(NO_CONNECTIONS);
    }

    /**
     * Lists the databases that a connection can open. Use it when the connection is saved without one.
     *
     * @param connectionName a name from dbx_list_connections
     * @param connectionId an id from dbx_list_connections, instead of the name
     */
    @McpTool(title = "List databases", readOnly = true, openWorld = false)
    public String dbxListDatabases(
            @NotBlank @Nullable String connectionName, @NotBlank @Nullable String connectionId, McpContext context) {
        Target target = workspace.find("dbx_list_databases", connectionName, connectionId);
        Optional<List<String>> allowed = target.allowedDatabases();
        if (allowed.isPresent() && allowed.get().isEmpty()) {
            throw new ToolException("Refused. " + target.limitedTo(List.of()));
        }
        List<String> names = allowed.orElseGet(() -> {
            try (Database opened = target.open(false, context)) {
                return opened.catalog().databases();
            }
        });
        return Table.ofText(List.of("Database"), names.stream().map(List::of).toList())
                .markdownOr("No databases found.");
    }

    /**
     * Lists all tables and views of a schema.
     *
     * @param connectionName a name from dbx_list_connections
     * @param connectionId an id from dbx_list_connections, instead of the name
     * @param database a name from dbx_list_databases; by default the connection's database
     * @param schema by default public on PostgreSQL; on MySQL it names a database
     */
    @McpTool(title = "List tables", readOnly = true, openWorld = false)
    public String dbxListTables(
            @NotBlank @Nullable String connectionName,
            @NotBlank @Nullable String connectionId,
            @NotBlank @Nullable String database,
            @NotBlank @Nullable String schema,
            McpContext context) {
        Target target =
                workspace.find("dbx_list_tables", connectionName, connectionId).in(database);
        return inSchema(target, schema, context, found -> {
            List<List<String>> tables = found.tables();
            int columns = tables.stream().allMatch(table -> table.get(2).isEmpty()) ? 2 : 3;
            return tables.isEmpty()
                    ? found.noTables()
                    : Table.ofText(List.of("Table", "Type", "Comment").subList(0, columns), tables)
                            .markdown();
        });
    }

    /**
     * Lists a table's columns, with their types, defaults and comments. Those of the primary key are marked (PK), and those
     * that the database computes (generated).
     *
     * @param connectionName a name from dbx_list_connections
     * @param connectionId an id from dbx_list_connections, instead of the name
     * @param table a name from dbx_list_tables
     * @param database a name from dbx_list_databases; by default the connection's database
     * @param schema by default public on PostgreSQL; on MySQL it names a database
     */
    @McpTool(title = "Describe a table", readOnly = true, openWorld = false)
    public String dbxDescribeTable(
            @NotBlank @Nullable String connectionName,
            @NotBlank @Nullable String connectionId,
            String table,
            @NotBlank @Nullable String database,
            @NotBlank @Nullable String schema,
            McpContext context) {
        Target target = workspace
                .find("dbx_describe_table", connectionName, connectionId)
                .in(database);
        return inSchema(target, schema, context, found -> found.describe(table));
    }

    /**
     * Describes several tables of a schema at once, as a start for writing SQL.
     *
     * @param connectionName a name from dbx_list_connections
     * @param connectionId an id from dbx_list_connections, instead of the name
     * @param database a name from dbx_list_databases; by default the connection's database
     * @param schema by default public on PostgreSQL; on MySQL it names a database
     * @param tables the tables to describe; by default the schema's first
     * @param maxTables the most tables to describe, from 1 to 20
     */
    @McpTool(title = "Describe a schema", readOnly = true, openWorld = false)
    public String dbxGetSchemaContext(
            @NotBlank @Nullable String connectionName,
            @NotBlank @Nullable String connectionId,
            @NotBlank @Nullable String database,
            @NotBlank @Nullable String schema,
            @Nullable List<String> tables,
            @McpParam(defaultValue = "8") int maxTables,
            McpContext context) {
        Target target = workspace
                .find("dbx_get_schema_context", connectionName, connectionId)
                .in(database);
        int limit = Math.max(1, Math.min(MAX_TABLES, maxTables));
        return inSchema(target, schema, context, found -> found.overview(tables == null ? List.of() : tables, limit));
    }

    private static String inSchema(
            Target target, @Nullable String schema, McpContext context, Function<Schema, String> work) {
        try (Database opened = target.open(false, context)) {
            return work.apply(new Schema(target, opened.catalog(), schema));
        }
    }

    private static List<String> row(SavedConnection saved) {
        // People paste a whole URL as the host, with or without its scheme. A file's path has no login.
        String host = saved.host()
                .replaceFirst("(?s)://.*@", "://***@")
                .replaceFirst("(?s)^[^/\\\\:]+:(?![/\\\\])(?!.*://).*@", "***@")
                .replaceFirst("(?is)\\b(password|pwd)=.*", "$1=***");
        return List.of(saved.name(), saved.type(), host, String.valueOf(saved.port()), saved.database(), saved.id());
    }
}
