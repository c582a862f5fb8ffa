package dev.tenon.internal.engine;

import dev.tenon.LogLevel;
import io.modelcontextprotocol.modern.McpException;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The levels of log messages, as the protocol spells them. */
public final class LogLevels {
    /** Where a request names the least level that it wants. */
    public static final String META_KEY = "io.modelcontextprotocol/logLevel";

    private LogLevels() {}

    /** Returns the level of this name, or throws "invalid params". */
    public static LogLevel parse(@Nullable Object name) {
        for (LogLevel level : LogLevel.values()) {
            if (name(level).equals(name)) {
                return level;
            }
        }
        throw McpException.invalidParams("The log level must be one of "
                + Stream.of(LogLevel.values()).map(LogLevels::name).toList());
    }

    public static String name(LogLevel level) {
        return level.name().toLowerCase(Locale.ROOT);
    }
}
