package dev.tenon.samples.dbx.config;

import dev.tenon.ToolException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The environment variables that the server reads. */
public final class Settings {
    private static final String TIMEOUT = "DBX_MCP_QUERY_TIMEOUT";
    private static final String SCOPED_NAME = "DBX_MCP_SCOPE_CONNECTION_NAME";

    private final Map<String, String> environment;

    public Settings(Map<String, String> environment) {
        this.environment = environment;
    }

    /** Anything but a plain yes leaves the server read-only. */
    public boolean allowsWrites() {
        return get("DBX_MCP_ALLOW_WRITES").orElse("").matches("(?i)1|true");
    }

    /**
     * How long a call may take. Without the variable that is left to DBX's limits, up to the longest that it could name. So it
     * is with a malformed value, so that {@link #checkTimeout} gets to say so.
     */
    public Duration timeout() {
        return Duration.ofSeconds(
                get(TIMEOUT).filter(Settings::isSeconds).map(Integer::parseInt).orElse(9999));
    }

    boolean hasTimeout() {
        return get(TIMEOUT).isPresent();
    }

    public void checkTimeout() {
        if (!get(TIMEOUT).map(Settings::isSeconds).orElse(true)) {
            throw new ToolException(TIMEOUT + " must be a whole number of seconds from 1 to 9999.");
        }
    }

    private static boolean isSeconds(String text) {
        return text.matches("[1-9]\\d{0,3}");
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
        return get("DBX_MCP_SCOPE_DATABASE");
    }

    public Optional<String> scopedSchema() {
        return get("DBX_MCP_SCOPE_SCHEMA");
    }

    private Optional<List<String>> scopedIds() {
        return get("DBX_MCP_SCOPE_CONNECTION_IDS")
                .or(() -> get("DBX_MCP_SCOPE_CONNECTION_ID"))
                .map(list -> List.of(list.split("\\s*,\\s*", -1)));
    }

    Optional<String> get(String name) {
        return Optional.ofNullable(environment.get(name)).map(String::strip).filter(value -> !value.isEmpty());
    }
}
