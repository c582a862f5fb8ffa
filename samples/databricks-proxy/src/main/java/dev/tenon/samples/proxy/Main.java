package dev.tenon.samples.proxy;

import dev.tenon.samples.proxy.auth.DatabricksCli;
import dev.tenon.samples.proxy.auth.Tokens;
import dev.tenon.samples.proxy.http.Endpoint;
import dev.tenon.samples.proxy.relay.Relay;
import dev.tenon.samples.proxy.rpc.Failure;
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
            URI app = Addresses.endpoint(appUrl);
            endpoint = new Endpoint(
                    app, Addresses.isLoopback(app) ? null : new Tokens(new DatabricksCli(Addresses.workspace(host))));
        } catch (Failure e) {
            Log.say(e.advice());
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
}
