package dev.tenon.cli.internal;

import dev.tenon.internal.launch.AssembledServer;
import dev.tenon.internal.launch.Endpoint;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The root of the command line, which serves when no command follows. */
@Command(
        description = "An MCP server. Without a command, it serves.",
        mixinStandardHelpOptions = true,
        sortOptions = false)
final class ServeCommand implements Runnable {
    private final AssembledServer server;

    @Option(
            names = "--transport",
            paramLabel = "NAME",
            description = "stdio, sse or streamable-http. Default: MCP_TRANSPORT, or stdio.")
    @Nullable
    String transport;

    @Option(names = "--host", paramLabel = "HOST", description = "Default: MCP_HOST, or 127.0.0.1.")
    @Nullable
    String host;

    @Option(names = "--port", paramLabel = "PORT", description = "Default: MCP_PORT, or 8001.")
    @Nullable
    String port;

    @Option(
            names = "--allow-unauthenticated",
            description = "Let anyone who can reach the host and port use the server.")
    boolean allowUnauthenticated;

    ServeCommand(AssembledServer server) {
        this.server = server;
    }

    @Override
    public void run() {
        server.serve(new Endpoint.Options(transport, host, port, allowUnauthenticated));
    }
}
