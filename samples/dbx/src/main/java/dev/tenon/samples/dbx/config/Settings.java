package dev.tenon.samples.dbx.config;

import dev.tenon.Setting;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The environment variables that the server reads. */
public final class Settings {
    static final Setting<Optional<String>> DATA_DIR = optional("DBX_DATA_DIR", "The folder with DBX's files.");
    static final Setting<Optional<String>> KEY_FILE =
            optional("DBX_SECRET_KEY_FILE", "The file with the key of DBX's passwords.");
    static final Setting<Optional<String>> KEY =
            optional("DBX_SECRET_KEY", "The key of DBX's passwords.").secret();

    private static final Setting<Boolean> ALLOW_WRITES =
            Setting.flag("DBX_MCP_ALLOW_WRITES", "Whether statements may write.");

    /** Without it, a call's time is left to DBX's limits, up to the longest that it could name. */
    private static final Setting<Duration> TIMEOUT = Setting.seconds(
                    "DBX_MCP_QUERY_TIMEOUT", "A call's time, connecting included.", 9999)
            .withDefault("9999");

    private static final Setting<Optional<String>> SCOPED_IDS =
            optional("DBX_MCP_SCOPE_CONNECTION_IDS", "The ids of the only connections to show, with commas between.");
    private static final Setting<Optional<String>> SCOPED_ID =
            optional("DBX_MCP_SCOPE_CONNECTION_ID", "The id of the only connection to show.");
    private static final Setting<Optional<String>> SCOPED_NAME =
            optional("DBX_MCP_SCOPE_CONNECTION_NAME", "The name of the only connection to show.");
    private static final Setting<Optional<String>> SCOPED_DATABASE =
            optional("DBX_MCP_SCOPE_DATABASE", "The only database to reach.");
    private static final Setting<Optional<String>> SCOPED_SCHEMA =
            optional("DBX_MCP_SCOPE_SCHEMA", "The only schema to show.");

    private final Map<String, String> environment;

    public Settings(Map<String, String> environment) {
        this.environment = environment;
    }

    /** Those that a user is asked for. */
    public static Setting<?>[] declared() {
        return new Setting<?>[] {
            DATA_DIR, KEY_FILE, KEY, ALLOW_WRITES, TIMEOUT, SCOPED_IDS, SCOPED_NAME, SCOPED_DATABASE, SCOPED_SCHEMA
        };
    }

    /** Anything but a plain yes leaves the server read-only. */
    public boolean allowsWrites() {
        return ALLOW_WRITES.readOrDefault(environment);
    }

    /** How long a call may take. A malformed value gives the default, so that {@link #checkTimeout} gets to say so. */
    public Duration timeout() {
        return TIMEOUT.readOrDefault(environment);
    }

    boolean hasTimeout() {
        return TIMEOUT.isSetIn(environment);
    }

    public void checkTimeout() {
        TIMEOUT.read(environment);
    }

    /** Whether the variables with which DBX narrows an agent's view leave this connection in it. */
    boolean isInScope(String id, String name) {
        return scopedIds()
                .map(ids -> ids.contains(id))
                .orElseGet(() -> get(SCOPED_NAME).orElse(name).equals(name));
    }

    /** Whether any of those variables is set. */
    public boolean isScoped() {
        return Stream.of(scopedIds(), get(SCOPED_NAME), scopedDatabase(), scopedSchema())
                .anyMatch(Optional::isPresent);
    }

    public Optional<String> scopedDatabase() {
        return get(SCOPED_DATABASE);
    }

    public Optional<String> scopedSchema() {
        return get(SCOPED_SCHEMA);
    }

    private Optional<List<String>> scopedIds() {
        return get(SCOPED_IDS).or(() -> get(SCOPED_ID)).map(list -> List.of(list.split("\\s*,\\s*", -1)));
    }

    <T> T get(Setting<T> setting) {
        return setting.read(environment);
    }

    /** A folder that the system names, such as {@code HOME}. */
    Optional<Path> systemFolder(String name) {
        return get(optional(name, "A folder of the system's.")).map(Path::of);
    }

    private static Setting<Optional<String>> optional(String name, String description) {
        return Setting.text(name, description).optional();
    }
}
