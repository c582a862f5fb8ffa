package dev.tenon.spi.protocol;

import dev.tenon.ClientInfo;
import dev.tenon.LogLevel;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a client has said about itself, in its handshake or in the request's {@code _meta}.
 *
 * @param extensions the ids of the extensions that it has opted in to
 * @param logLevel the least level of log message that it wants, or null for none
 */
public record ClientProfile(
        ProtocolVersion version,
        @Nullable ClientInfo info,
        Set<ClientCapability> capabilities,
        Set<String> extensions,
        @Nullable LogLevel logLevel) {
    /** The key of {@code _meta} under which a request without a handshake names its log level. */
    public static final String LOG_LEVEL_KEY = "io.modelcontextprotocol/logLevel";

    /** The id of the MCP Apps extension, which a client declares if it shows views. */
    public static final String APPS = "io.modelcontextprotocol/ui";

    /** Whether a call may be answered with a task. */
    public boolean acceptsTasks() {
        return version.has(ProtocolVersion.Trait.EXTENSIONS) && extensions.contains(TaskFeature.EXTENSION);
    }

    /** Returns the log level that the protocol spells so, or throws "invalid params". */
    public static LogLevel parseLogLevel(@Nullable Object name) {
        List<String> names = new ArrayList<>();
        for (LogLevel level : LogLevel.values()) {
            String spelled = level.name().toLowerCase(Locale.ROOT);
            if (spelled.equals(name)) {
                return level;
            }
            names.add(spelled);
        }
        throw ProtocolException.invalidParams("The log level must be one of " + names);
    }
}
