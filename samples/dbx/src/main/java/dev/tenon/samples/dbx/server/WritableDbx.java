package dev.tenon.samples.dbx.server;

import dev.tenon.McpContext;
import dev.tenon.McpServer;
import dev.tenon.McpTool;

/** The server when the user has allowed writes. */
@McpServer(
        name = "dbx-writable",
        version = "0.1.0",
        instructions = Queries.INSTRUCTIONS,
        include = {SchemaTools.class, DesktopTools.class})
public final class WritableDbx {
    private final Workspace workspace;

    public WritableDbx(Workspace workspace) {
        this.workspace = workspace;
    }

    /**
     * Runs one SQL statement and returns its first 100 rows as a Markdown table, or the number of rows that it changed.
     * A write is committed at once and cannot be rolled back. Connections that DBX marks read-only refuse writes.
     *
     * @param connectionName a name from dbx_list_connections
     * @param sql one statement in the database's own dialect; no transaction or setting carries over to the next call
     */
    @McpTool(title = "Run a statement", openWorld = false)
    public String dbxExecuteQuery(String connectionName, String sql, McpContext context) {
        return Queries.execute(workspace, connectionName, sql, context);
    }
}
