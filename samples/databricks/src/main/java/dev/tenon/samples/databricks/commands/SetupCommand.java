package dev.tenon.samples.databricks.commands;

import dev.tenon.ToolException;
import dev.tenon.samples.databricks.server.DatabricksServer;
import dev.tenon.samples.databricks.settings.Addresses;
import dev.tenon.samples.databricks.settings.Settings;
import java.io.IOException;
import java.net.URI;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Signs in, and only then saves the settings. What is not given keeps its value. */
@Command(name = "setup", description = "Sign in to a workspace, and save the settings in .env.local.")
public final class SetupCommand extends CliCommand {
    @Option(names = "--databricks-host", paramLabel = "URL", description = "The workspace's address.")
    private @Nullable String host;

    @Option(names = "--app-name", paramLabel = "NAME", description = "Default: " + DatabricksServer.NAME + ".")
    private @Nullable String app;

    @Option(names = "--warehouse-id", paramLabel = "ID", description = "The default SQL warehouse.")
    private @Nullable String warehouse;

    public SetupCommand(Settings settings) {
        super(settings);
    }

    @Override
    void run() throws IOException {
        if (host == null && settings.find(Settings.HOST).isEmpty()) {
            throw new ToolException("Pass --databricks-host with your workspace's address.");
        }
        URI workspace = host == null ? settings.host() : Addresses.origin("--databricks-host", host);
        Map<String, String> values = new TreeMap<>();
        values.put(Settings.HOST, workspace.toString());
        values.put(
                Settings.APP_NAME,
                App.checkName(
                        app != null ? app : settings.find(Settings.APP_NAME).orElse(DatabricksServer.NAME)));
        if (warehouse != null) {
            if (!warehouse.matches("[\\w-]+")) {
                throw new ToolException(
                        "--warehouse-id must be the id alone: the last part of the warehouse's HTTP path.");
            }
            values.put(Settings.WAREHOUSE_ID, warehouse);
        }
        DatabricksCli cli = cli(workspace);
        cli.token();
        System.out.println("Signed in to " + workspace + " as " + cli.userName());
        settings.file().update(values);
        System.out.println("Saved " + String.join(", ", values.keySet()) + " in "
                + settings.file().path());
        values.forEach((name, value) -> {
            if (!System.getenv().getOrDefault(name, value).equals(value)) {
                System.out.println("Unset " + name + " in your environment, where it overrides the file.");
            }
        });
    }
}
