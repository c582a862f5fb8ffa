package dev.tenon.samples.dbx.server;

import dev.tenon.McpContext;
import dev.tenon.McpServer;
import dev.tenon.McpTool;

/** The server as it starts by default. */
@McpServer(
        name = "dbx",
        version = "0.1.0",
        instructions = Queries.INSTRUCTIONS,
        include = {SchemaTools.class, DesktopTools.class})
public final class ReadOnlyDbx {
    private final Workspace workspace;

    public ReadOnlyDbx(Workspace workspace) {
        this.workspace = workspace;
    }

    /**
     * Runs one read-only SQL statement and returns its first 100 rows as a Markdown table. Writes are refused.
     *
     * @param connectionName a name from dbx_list_connections
     * @param sql a SELECT, WITH, EXPLAIN, SHOW or PRAGMA, in the database's own dialect
     */
    @McpTool(title = "Run a query", readOnly = true, openWorld = false)
    public String dbxExecuteQuery(String connectionName, String sql, McpContext context) {
        return Queries.execute(workspace, connectionName, sql, context);
    }
}
