package dev.tenon.samples.databricks;

import dev.tenon.Server;
import dev.tenon.ToolDefinition;
import dev.tenon.ToolException;
import dev.tenon.cli.Cli;
import dev.tenon.samples.databricks.commands.CheckCommand;
import dev.tenon.samples.databricks.commands.DeployCommand;
import dev.tenon.samples.databricks.commands.SetupCommand;
import dev.tenon.samples.databricks.commands.StatusCommand;
import dev.tenon.samples.databricks.server.CatalogTools;
import dev.tenon.samples.databricks.server.ComputeTools;
import dev.tenon.samples.databricks.server.DatabricksServer;
import dev.tenon.samples.databricks.server.DatabricksServerMcp;
import dev.tenon.samples.databricks.server.FileTools;
import dev.tenon.samples.databricks.server.SqlTools;
import dev.tenon.samples.databricks.server.WriteTools;
import dev.tenon.samples.databricks.settings.Settings;
import dev.tenon.samples.databricks.web.Site;
import dev.tenon.samples.databricks.workspace.Workspace;
import java.util.concurrent.CompletableFuture;

/** The entry point. It serves stdio by default, and HTTP on Databricks Apps. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        // JDK 17 would reuse a connection for 20 minutes, long after a gateway has dropped it.
        System.getProperties().putIfAbsent("jdk.httpclient.keepalive.timeout", "20");
        Settings settings = new Settings(System.getenv());
        Workspace workspace = new Workspace(settings);
        CompletableFuture<Server> server = new CompletableFuture<>();
        try {
            server.complete(tools(workspace)
                    .with(Site.http(workspace, server::join))
                    .declare(Settings.declared())
                    .with(Cli.options(settings))
                    .with(Cli.command(new SetupCommand(settings)))
                    .with(Cli.command(new DeployCommand(settings)))
                    .with(Cli.command(new StatusCommand(settings)))
                    .with(Cli.command(new CheckCommand(settings)))
                    .build());
            server.join().run(args);
        } catch (ToolException badPort) {
            System.err.println(badPort.getMessage());
            System.exit(2);
        }
    }

    /** The tools and prompts, without a transport or a command. */
    static DatabricksServerMcp.Builder tools(Workspace workspace) {
        return DatabricksServerMcp.builder()
                .databricksServer(() -> new DatabricksServer(workspace))
                .sqlTools(() -> new SqlTools(workspace))
                .catalogTools(() -> new CatalogTools(workspace))
                .computeTools(() -> new ComputeTools(workspace))
                .fileTools(() -> new FileTools(workspace))
                .callTimeout(workspace::callTimeout)
                .taskTimeout(workspace::taskTimeout)
                .visibleIf((definition, caller) -> !(definition instanceof ToolDefinition tool
                        && WriteTools.isHidden(tool.name(), workspace.settings())));
    }
}
