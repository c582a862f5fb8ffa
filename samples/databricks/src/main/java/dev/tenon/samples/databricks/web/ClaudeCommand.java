package dev.tenon.samples.databricks.web;

import dev.tenon.samples.databricks.server.DatabricksServer;
import dev.tenon.samples.databrickscli.WorkspaceAddress;
import java.net.URI;

/** Writes the command that registers this server with Claude Code. An origin has nothing that a shell would run. */
public final class ClaudeCommand {
    private ClaudeCommand() {}

    static String direct(URI origin) {
        return "claude mcp add --transport http " + DatabricksServer.NAME + " " + origin + "/mcp/";
    }

    /** The jar's path goes in as it is, so it must be quoted for a shell already. */
    public static String throughProxy(String jar, WorkspaceAddress host, URI app) {
        return "claude mcp add --scope user " + DatabricksServer.NAME + " -- java -jar " + jar + " --databricks-host "
                + host.quoted() + " --databricks-app-url " + app;
    }
}
