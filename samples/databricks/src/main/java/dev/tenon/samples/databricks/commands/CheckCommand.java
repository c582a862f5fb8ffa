package dev.tenon.samples.databricks.commands;

import dev.tenon.ToolException;
import dev.tenon.samples.databricks.settings.Bundle;
import dev.tenon.samples.databricks.settings.Settings;
import dev.tenon.samples.databrickscli.Addresses;
import dev.tenon.samples.databrickscli.DatabricksCli;
import io.modelcontextprotocol.client.transport.ServerParameters;
import io.modelcontextprotocol.modern.McpSchema.TextContent;
import io.modelcontextprotocol.modern.client.McpClient;
import io.modelcontextprotocol.modern.client.McpSyncClient;
import io.modelcontextprotocol.modern.client.transport.HttpClientMcpTransport;
import io.modelcontextprotocol.modern.client.transport.McpClientTransport;
import io.modelcontextprotocol.modern.client.transport.McpHttpRequestCustomizer;
import io.modelcontextprotocol.modern.client.transport.StdioMcpClientTransport;
import java.net.ConnectException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Uses a running server as an MCP client would, all the way to the workspace. */
@Command(name = "check", description = "Try a running server, directly and through the proxy.")
public final class CheckCommand extends CliCommand {
    @Parameters(
            arity = "0..1",
            paramLabel = "URL",
            description = "Such as http://localhost:8000. Default: the deployed app.")
    private @Nullable String url;

    public CheckCommand(Settings settings) {
        super(settings);
    }

    @Override
    void run() throws InterruptedException {
        URI app = url == null ? App.get(cli(settings.workspace()), appName()).url() : Addresses.origin("The URL", url);
        boolean signsIn = url == null || !Addresses.isLoopback(app);
        boolean direct = passes("Directly", direct(app, signsIn));
        try (StdioMcpClientTransport proxy = proxy(app, signsIn)) {
            if (!passes("Through the proxy", proxy) || !direct) {
                throw new ToolException("The check of " + app + "/mcp/ failed.");
            }
        }
    }

    private McpClientTransport direct(URI app, boolean signsIn) throws InterruptedException {
        HttpClientMcpTransport.Builder http = HttpClientMcpTransport.builder(app + "/mcp/");
        if (signsIn) {
            String authorization = signIn(cli(settings.workspace())).header();
            http.requestCustomizer(McpHttpRequestCustomizer.fromSync(
                    (request, headers, context) -> headers.set("Authorization", authorization)));
        }
        return http.build();
    }

    private StdioMcpClientTransport proxy(URI app, boolean signsIn) {
        List<String> args =
                new ArrayList<>(List.of("-jar", Bundle.proxy().toString(), "--databricks-app-url", app.toString()));
        if (signsIn) {
            args.addAll(List.of("--databricks-host", settings.workspace().toString()));
        }
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        ServerParameters.Builder command = ServerParameters.builder(java).args(args);
        if (signsIn) {
            settings.profile(settings.workspace())
                    .ifPresent(profile -> command.addEnvVar(DatabricksCli.PROFILE.name(), profile));
        }
        return StdioMcpClientTransport.builder(command.build())
                .stderrConsumer(System.err::println)
                .start();
    }

    private static boolean passes(String way, McpClientTransport transport) {
        McpSyncClient client =
                McpClient.sync(transport).roundTimeout(Duration.ofMinutes(2)).build();
        try {
            int tools = client.tools().list().tools().size();
            int prompts = client.prompts().list().prompts().size();
            // This prompt asks the workspace who the user is, so it fails when the token does.
            TextContent status = (TextContent)
                    client.prompt("dynamic_status").get().messages().get(0).content();
            System.out.println(way + ": OK. " + tools + " tools, " + prompts + " prompts. "
                    + status.text().lines().findFirst().orElse(""));
            return true;
        } catch (RuntimeException failure) {
            boolean unreachable = failure.getCause() instanceof ConnectException;
            System.out.println(way + ": FAILED. "
                    + (unreachable ? "Nothing listens there. Start the server." : failure.getMessage()));
            return false;
        }
    }
}
