package dev.tenon.samples.databricks.commands;

import dev.tenon.ToolException;
import dev.tenon.samples.databricks.settings.Settings;
import java.io.IOException;
import java.net.URI;
import java.util.concurrent.Callable;
import picocli.CommandLine.ExitCode;

/** A command that ends a failure with its message and the exit code 1. */
abstract class CliCommand implements Callable<Integer> {
    final Settings settings;

    CliCommand(Settings settings) {
        this.settings = settings;
    }

    abstract void run() throws IOException;

    @Override
    public final Integer call() {
        try {
            run();
            return ExitCode.OK;
        } catch (ToolException | IOException failure) {
            System.err.println(failure instanceof ToolException ? failure.getMessage() : failure.toString());
            return ExitCode.SOFTWARE;
        }
    }

    final DatabricksCli cli(URI host) {
        return new DatabricksCli(host, settings.find(Settings.PROFILE));
    }

    final String appName() {
        return App.checkName(settings.require(Settings.APP_NAME, "the app's name"));
    }
}
