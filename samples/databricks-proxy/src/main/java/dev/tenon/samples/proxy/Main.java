package dev.tenon.samples.proxy;

import dev.tenon.ToolException;
import dev.tenon.samples.databrickscli.Addresses;
import dev.tenon.samples.databrickscli.DatabricksCli;
import dev.tenon.samples.databrickscli.WorkspaceAddress;
import dev.tenon.samples.proxy.auth.Tokens;
import dev.tenon.samples.proxy.http.Endpoint;
import dev.tenon.samples.proxy.relay.Relay;
import dev.tenon.samples.proxy.rpc.Log;
import java.io.IOException;
import java.net.URI;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Reads the two settings, then relays until the client closes stdin. */
@Command(
        name = "databricks-proxy",
        description = "Relays MCP between stdio and a Databricks App, and signs in with the Databricks CLI.")
public final class Main implements Callable<Integer> {
    @Option(
            names = "--databricks-host",
            paramLabel = "URL",
            defaultValue = "${env:DATABRICKS_HOST:-}",
            description = "The workspace to sign in to, or set DATABRICKS_HOST. An app on loopback needs none.")
    private String host = "";

    @Option(
            names = "--databricks-app-url",
            paramLabel = "URL",
            defaultValue = "${env:DATABRICKS_APP_URL:-}",
            description = "The app, with or without /mcp/, or set DATABRICKS_APP_URL.")
    private String appUrl = "";

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Shows this help.")
    boolean help;

    private Main() {}

    public static void main(String[] args) {
        // By default JDK 17 reuses a connection for 20 minutes, long after a gateway has silently dropped it.
        System.getProperties().putIfAbsent("jdk.httpclient.keepalive.timeout", "20");
        System.exit(new CommandLine(new Main()).execute(args));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Endpoint endpoint;
        try {
            URI app = endpoint(appUrl);
            endpoint = new Endpoint(app, Addresses.isLoopback(app) ? null : new Tokens(cli()));
        } catch (ToolException e) {
            Log.say(String.valueOf(e.getMessage()));
            return CommandLine.ExitCode.USAGE;
        }
        Relay relay = new Relay(endpoint, System.out);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            relay.close();
            // A login left running would hold on to its callback port.
            ProcessHandle.current().children().forEach(ProcessHandle::destroy);
        }));
        relay.run(System.in);
        return CommandLine.ExitCode.OK;
    }

    /** The app's MCP endpoint, which ends in {@code /mcp/}. */
    static URI endpoint(String appUrl) {
        URI app = Addresses.parse("--databricks-app-url (or DATABRICKS_APP_URL)", appUrl);
        return URI.create(Addresses.origin(app) + app.getRawPath().replaceFirst("(/+mcp)?/*$", "") + "/mcp/"
                + (app.getRawQuery() == null ? "" : "?" + app.getRawQuery()));
    }

    private DatabricksCli cli() {
        WorkspaceAddress workspace = WorkspaceAddress.parse("--databricks-host (or DATABRICKS_HOST)", host);
        // As in the CLI, the variable with the id wins over the variable with the address, but not over a flag.
        if (workspace.id().isEmpty() || host.equals(System.getenv(WorkspaceAddress.HOST.name()))) {
            workspace = workspace.withId(WorkspaceAddress.ID.read(System.getenv()));
        }
        return new DatabricksCli(workspace, DatabricksCli.PROFILE.read(System.getenv()), Log::say);
    }
}
