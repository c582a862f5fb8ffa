package dev.tenon.samples.databricks.settings;

import dev.tenon.Setting;
import dev.tenon.ToolException;
import dev.tenon.samples.databrickscli.DatabricksCli;
import dev.tenon.samples.databrickscli.WorkspaceAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/**
 * The settings: each from the environment, else from the file. They are checked when used, so a server that lacks some
 * still starts.
 */
public final class Settings {
    public static final Setting<String> HOST = WorkspaceAddress.HOST;
    public static final Setting<String> TOKEN =
            Setting.text("DATABRICKS_TOKEN", "A personal access token.").secret();
    public static final Setting<String> CLIENT_ID = Setting.text("DATABRICKS_CLIENT_ID", "The app's client id.");
    public static final Setting<String> CLIENT_SECRET =
            Setting.text("DATABRICKS_CLIENT_SECRET", "The app's client secret.").secret();
    public static final Setting<String> APP_NAME = Setting.text("DATABRICKS_APP_NAME", "The app's name.");
    public static final Setting<Optional<String>> APP_URL =
            Setting.text("DATABRICKS_APP_URL", "The app's address.").optional();
    public static final Setting<Optional<String>> WAREHOUSE_ID = Setting.text(
                    "DATABRICKS_SQL_WAREHOUSE_ID", "The warehouse when a call names none.")
            .optional();

    private static final Setting<Integer> APP_PORT = Setting.wholeNumber(
                    "DATABRICKS_APP_PORT", "The port that Apps gives the app.", 0, 65535)
            .withDefault("8000");
    private static final Setting<RunAs> RUN_AS = Setting.choice(
                    "DATABRICKS_RUN_AS", "Whose rights a call has on Apps.", List.of(RunAs.CALLER, RunAs.APP))
            .withDefault("caller");
    private static final Setting<Boolean> ALLOW_WRITES =
            Setting.flag("DATABRICKS_ALLOW_WRITES", "Whether calls may change anything.");
    private static final Setting<Duration> TASK_TIMEOUT = Setting.seconds(
                    "DATABRICKS_TASK_TIMEOUT_SECONDS", "A statement's time when it runs as a task.", 43_200)
            .withDefault("3600");

    @Option(names = "--env-file", paramLabel = "FILE", description = "The settings file. Default: .env.local.")
    private Path file = Path.of(".env.local");

    private final Map<String, String> environment;
    private @Nullable Map<String, String> fromFile;

    public Settings(Map<String, String> environment) {
        this.environment = environment;
    }

    /** Those that a user is asked for. None is required, since the file may have it. */
    public static Setting<?>[] declared() {
        return new Setting<?>[] {
            HOST.optional(), TOKEN.optional(), WAREHOUSE_ID, ALLOW_WRITES, timeoutUpTo(3600), TASK_TIMEOUT
        };
    }

    public EnvFile file() {
        return new EnvFile(file.toAbsolutePath());
    }

    /** Only the platform sets both of these in the environment. No file can make the server trust forwarded headers. */
    public boolean onApps() {
        return APP_PORT.isSetIn(environment) && APP_NAME.isSetIn(environment);
    }

    public int port() {
        return APP_PORT.read(environment);
    }

    /** As in the CLI, the variable with the id wins over an id in the address. */
    public WorkspaceAddress workspace() {
        WorkspaceAddress host = WorkspaceAddress.parse(HOST.name(), read(HOST));
        return HOST.isSetIn(environment)
                ? withKnownId(host.withId(WorkspaceAddress.ID.read(environment)))
                : host.withId(read(WorkspaceAddress.ID));
    }

    /** Gives an address that has no id the one that is set for it. */
    public WorkspaceAddress withKnownId(WorkspaceAddress given) {
        return given.withId(given.id()
                .or(() -> WorkspaceAddress.ID.read(environment))
                .or(() -> savedFor(given, WorkspaceAddress.ID)));
    }

    /** The CLI's profile that is set for this workspace. */
    public Optional<String> profile(WorkspaceAddress workspace) {
        return DatabricksCli.PROFILE.read(environment).or(() -> savedFor(workspace, DatabricksCli.PROFILE));
    }

    public Optional<String> warehouseId() {
        return read(WAREHOUSE_ID);
    }

    public RunAs runAs() {
        return onApps() ? read(RUN_AS) : RunAs.TOKEN_OWNER;
    }

    public boolean allowWrites() {
        return read(ALLOW_WRITES);
    }

    /** How long a call may take. Apps ends a request after 120 seconds, and cancelling a statement takes up to 10. */
    public Duration timeout() {
        return read(timeoutUpTo(onApps() ? 100 : 3600));
    }

    private static Setting<Duration> timeoutUpTo(int seconds) {
        return Setting.seconds("DATABRICKS_TIMEOUT_SECONDS", "A call's time.", seconds)
                .withDefault("100");
    }

    /** How long a task may take. No request stays open for it. */
    public Duration taskTimeout() {
        return read(TASK_TIMEOUT);
    }

    public boolean has(Setting<?> setting) {
        return setting.isSetIn(saved()) || setting.isSetIn(environment);
    }

    public <T> T read(Setting<T> setting) {
        boolean missing = !has(setting);
        try {
            return setting.read(setting.isSetIn(environment) ? environment : saved());
        } catch (ToolException problem) {
            String place = onApps() ? "app.yaml" : "the environment or in " + file().path();
            throw missing ? new ToolException(problem.getMessage() + " It goes in " + place + ".") : problem;
        }
    }

    /** What the file holds for one workspace must not be used for another. */
    private Optional<String> savedFor(WorkspaceAddress workspace, Setting<Optional<String>> setting) {
        Map<String, String> saved = saved();
        try {
            if (HOST.isSetIn(saved)
                    && !WorkspaceAddress.parse(HOST.name(), HOST.read(saved))
                            .withId(WorkspaceAddress.ID.read(saved))
                            .mayBe(workspace)) {
                return Optional.empty();
            }
        } catch (ToolException namesNoWorkspace) {
            return Optional.empty();
        }
        return setting.read(saved);
    }

    private synchronized Map<String, String> saved() {
        if (fromFile == null) {
            fromFile = file().read();
        }
        return fromFile;
    }
}
