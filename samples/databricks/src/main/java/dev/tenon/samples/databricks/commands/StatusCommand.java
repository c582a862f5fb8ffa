package dev.tenon.samples.databricks.commands;

import dev.tenon.samples.databricks.settings.Settings;
import picocli.CommandLine.Command;

/** Fails unless the app is running. */
@Command(name = "status", description = "Show the app's state, its /mcp/ URL and the command that connects to it.")
public final class StatusCommand extends CliCommand {
    public StatusCommand(Settings settings) {
        super(settings);
    }

    @Override
    void run() throws InterruptedException {
        App.get(cli(settings.workspace()), appName()).report(settings);
    }
}
