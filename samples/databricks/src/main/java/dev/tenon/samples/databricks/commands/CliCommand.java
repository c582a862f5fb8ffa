package dev.tenon.samples.databricks.commands;

import dev.tenon.ToolException;
import dev.tenon.samples.databricks.settings.Settings;
import dev.tenon.samples.databrickscli.DatabricksCli;
import dev.tenon.samples.databrickscli.Token;
import dev.tenon.samples.databrickscli.WorkspaceAddress;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.ExitCode;

/** A command that ends a failure with its message and the exit code 1. */
abstract class CliCommand implements Callable<Integer> {
    final Settings settings;

    CliCommand(Settings settings) {
        this.settings = settings;
    }

    abstract void run() throws IOException, InterruptedException;

    @Override
    public final Integer call() throws InterruptedException {
        try {
            run();
            return ExitCode.OK;
        } catch (ToolException | IOException failure) {
            System.err.println(failure instanceof ToolException ? failure.getMessage() : failure.toString());
            return ExitCode.SOFTWARE;
        }
    }

    final DatabricksCli cli(WorkspaceAddress workspace) {
        return new DatabricksCli(workspace, settings.profile(workspace), System.out::println);
    }

    /** Returns the user's token, after a sign-in in the browser if that is needed. */
    static Token signIn(DatabricksCli cli) throws InterruptedException {
        Optional<Token> token = cli.token(false);
        if (token.isEmpty()) {
            cli.login();
            token = cli.token(false);
        }
        return token.orElseThrow(() -> new ToolException("You are still signed out. " + cli.loginAdvice()));
    }

    static String userName(DatabricksCli cli) throws InterruptedException {
        return cli.object("current-user", "me").requireText("userName");
    }

    final String appName() {
        return App.checkName(settings.read(Settings.APP_NAME));
    }
}
