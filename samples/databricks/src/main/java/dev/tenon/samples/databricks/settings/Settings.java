package dev.tenon.samples.databricks.settings;

import dev.tenon.ToolException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/**
 * The settings: each from the environment, else from the file. They are checked when used, so a server that lacks some
 * still starts. An error names the variable and never repeats its value, which may be a secret.
 */
public final class Settings {
    public static final String HOST = "DATABRICKS_HOST";
    public static final String APP_NAME = "DATABRICKS_APP_NAME";
    public static final String WAREHOUSE_ID = "DATABRICKS_SQL_WAREHOUSE_ID";
    public static final String PROFILE = "DATABRICKS_CONFIG_PROFILE";
    private static final String APP_PORT = "DATABRICKS_APP_PORT";

    @Option(names = "--env-file", paramLabel = "FILE", description = "The settings file. Default: .env.local.")
    private Path file = Path.of(".env.local");

    private final Map<String, String> environment;
    private @Nullable Map<String, String> fromFile;

    public Settings(Map<String, String> environment) {
        this.environment = environment;
    }

    public EnvFile file() {
        return new EnvFile(file.toAbsolutePath());
    }

    /** Only the platform sets both of these in the environment. No file can make the server trust forwarded headers. */
    public boolean onApps() {
        return injected(APP_PORT).isPresent() && injected(APP_NAME).isPresent();
    }

    public int port() {
        return number(APP_PORT, injected(APP_PORT).orElse("8000"), 0, 65535);
    }

    public URI host() {
        return Addresses.origin(HOST, require(HOST, "your workspace's address"));
    }

    public Optional<String> warehouseId() {
        return find(WAREHOUSE_ID);
    }

    public RunAs runAs() {
        if (!onApps()) {
            return RunAs.TOKEN_OWNER;
        }
        return either("DATABRICKS_RUN_AS", "caller", "app") ? RunAs.APP : RunAs.CALLER;
    }

    public boolean allowWrites() {
        return either("DATABRICKS_ALLOW_WRITES", "false", "true");
    }

    /** How long a call may take. Apps ends a request after 120 seconds, and cancelling a statement takes up to 10. */
    public Duration timeout() {
        String name = "DATABRICKS_TIMEOUT_SECONDS";
        return Duration.ofSeconds(number(name, find(name).orElse("100"), 1, onApps() ? 100 : 3600));
    }

    public String require(String name, String meaning) {
        return find(name)
                .orElseThrow(() -> new ToolException("Set " + name + " to " + meaning
                        + (onApps() ? ", in app.yaml." : ", in the environment or in " + file().path() + ".")));
    }

    public synchronized Optional<String> find(String name) {
        if (fromFile == null) {
            fromFile = file().read();
        }
        Optional<String> saved = given(fromFile, name);
        return injected(name).or(() -> saved);
    }

    private Optional<String> injected(String name) {
        return given(environment, name);
    }

    /** A blank value is no value. */
    private static Optional<String> given(Map<String, String> values, String name) {
        return Optional.of(values.getOrDefault(name, "").strip()).filter(text -> !text.isEmpty());
    }

    /** Returns whether the setting is the other value rather than the usual one. */
    private boolean either(String name, String usual, String other) {
        String value = find(name).orElse(usual).toLowerCase(Locale.ROOT);
        if (!value.equals(usual) && !value.equals(other)) {
            throw new ToolException(name + " must be " + usual + " or " + other + ".");
        }
        return value.equals(other);
    }

    private static int number(String name, String text, int min, int max) {
        int value = text.matches("\\d{1,5}") ? Integer.parseInt(text) : -1;
        if (value < min || value > max) {
            throw new ToolException(name + " must be a whole number from " + min + " to " + max + ".");
        }
        return value;
    }
}
