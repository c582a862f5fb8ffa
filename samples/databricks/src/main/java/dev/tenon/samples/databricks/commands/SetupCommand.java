package dev.tenon.samples.databricks.commands;

import dev.tenon.Setting;
import dev.tenon.ToolException;
import dev.tenon.samples.databricks.settings.Settings;
import dev.tenon.samples.databrickscli.DatabricksCli;
import dev.tenon.samples.databrickscli.Profile;
import dev.tenon.samples.databrickscli.WorkspaceAddress;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Signs in, and only then saves the settings. What is not given keeps its value. */
@Command(name = "setup", description = "Sign in to a workspace, and save the settings in .env.local.")
public final class SetupCommand extends CliCommand {
    private static final String EARLIER_DEFAULT = "databricks-mcp";

    @Option(
            names = "--databricks-host",
            paramLabel = "URL",
            description = "The workspace's address, with its ?o= if it has one.")
    private @Nullable String host;

    @Option(names = "--app-name", paramLabel = "NAME", description = "Default: " + App.DEFAULT_NAME + ".")
    private @Nullable String app;

    @Option(names = "--warehouse-id", paramLabel = "ID", description = "The default SQL warehouse.")
    private @Nullable String warehouse;

    @Option(names = "--profile", paramLabel = "NAME", description = "The CLI's profile. Default: the workspace's.")
    private @Nullable String profile;

    public SetupCommand(Settings settings) {
        super(settings);
    }

    @Override
    void run() throws IOException, InterruptedException {
        if (host == null && !settings.has(Settings.HOST)) {
            throw new ToolException("Pass --databricks-host with your workspace's address.");
        }
        WorkspaceAddress workspace = host == null
                ? settings.workspace()
                : settings.withKnownId(WorkspaceAddress.parse("--databricks-host", host));
        Optional<String> name = Optional.ofNullable(app)
                .or(() -> settings.read(Settings.APP_NAME.optional()))
                .map(App::checkName);
        Map<String, String> values = new TreeMap<>();
        if (warehouse != null) {
            if (!warehouse.matches("[\\w-]+")) {
                throw new ToolException(
                        "--warehouse-id must be the id alone: the last part of the warehouse's HTTP path.");
            }
            values.put(Settings.WAREHOUSE_ID.name(), warehouse);
        }
        DatabricksCli cli = profile == null || profile.isBlank()
                ? cli(workspace)
                : new DatabricksCli(workspace, Optional.of(profile.strip()), System.out::println);
        Optional<Profile> found = cli.profile();
        if (found.isEmpty()) {
            cli.login();
        }
        // A profile with credentials of its own needs no sign-in.
        if (found.map(Profile::usesBrowser).orElse(true)) {
            signIn(cli);
            found = cli.profile();
        }
        System.out.println("Signed in to " + workspace + " as " + userName(cli));
        Optional<String> idOfProfile = found.flatMap(Profile::workspace).flatMap(WorkspaceAddress::id);
        values.put(Settings.HOST.name(), workspace.origin().toString());
        values.put(
                WorkspaceAddress.ID.name(), workspace.id().or(() -> idOfProfile).orElse(""));
        values.put(DatabricksCli.PROFILE.name(), found.map(Profile::name).orElse(""));
        values.put(Settings.APP_NAME.name(), name.isPresent() ? name.get() : defaultName(cli));
        save(values);
    }

    /** An app that was deployed under the earlier default keeps its name, or it would be left running beside a new one. */
    private static String defaultName(DatabricksCli cli) throws InterruptedException {
        boolean deployed;
        try {
            deployed = App.find(cli, EARLIER_DEFAULT)
                    .filter(earlier -> earlier.wasDeployedAs(EARLIER_DEFAULT))
                    .isPresent();
        } catch (DatabricksCli.Refusal refusal) {
            throw new ToolException("Pass --app-name, since it is unknown whether the app " + EARLIER_DEFAULT
                    + " is yours. " + refusal.getMessage());
        }
        return deployed ? EARLIER_DEFAULT : App.DEFAULT_NAME;
    }

    private void save(Map<String, String> values) throws IOException {
        settings.file().update(values);
        System.out.println("Saved in " + settings.file().path() + ":");
        values.forEach((name, value) -> {
            if (!value.isEmpty()) {
                System.out.println("  " + name + "=" + value);
            }
            if (!Setting.text(name, "")
                    .optional()
                    .read(System.getenv())
                    .orElse(value)
                    .equals(value)) {
                System.out.println("Unset " + name + " in your environment, where it overrides the file.");
            }
            if (name.equals(Settings.APP_NAME.name()) && !value.startsWith(App.PREFIX)) {
                System.out.println("AI Playground lists an app only if its name begins with " + App.PREFIX);
            }
        });
    }
}
