package dev.tenon.samples.databricks.web;

import dev.tenon.samples.databricks.server.DatabricksServer;
import dev.tenon.samples.databrickscli.DatabricksCli;
import dev.tenon.samples.databrickscli.WorkspaceAddress;
import java.net.URI;
import java.util.Optional;

/** Writes the command that registers this server with Claude Code. An origin has nothing that a shell would run. */
public final class ClaudeCommand {
    private ClaudeCommand() {}

    static String direct(URI origin) {
        return "claude mcp add --transport http " + DatabricksServer.NAME + " " + origin + "/mcp/";
    }

    /** The jar's path goes in as it is, so it must be quoted for a shell already. A profile is the user's own choice of the CLI's. */
    public static String throughProxy(String jar, WorkspaceAddress host, Optional<String> profile, URI app) {
        String variables = profile.map(name -> "--env " + quoted(DatabricksCli.PROFILE.name() + "=" + name) + " ")
                .orElse("");
        return "claude mcp add " + variables + "--scope user " + DatabricksServer.NAME + " -- java -jar " + jar
                + " --databricks-host " + host.quoted() + " --databricks-app-url " + app;
    }

    /** Returns the text as one word of a shell command. */
    public static String quoted(String text) {
        return "'" + text.replace("'", "'\\''") + "'";
    }
}
