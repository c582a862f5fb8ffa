package dev.tenon.spi.log;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;
import org.slf4j.Marker;
import org.slf4j.event.Level;
import org.slf4j.helpers.LegacyAbstractLogger;
import org.slf4j.helpers.MessageFormatter;

/** Prints the time, level, name and message, and then any stack trace. */
final class StderrLogger extends LegacyAbstractLogger {
    private static final long serialVersionUID = 1;

    private final System.Logger.Level floor;

    /** Worked out once, because Jetty asks whether to debug dozens of times in each request. */
    private final boolean mayDebug;

    StderrLogger(String name) {
        this.name = name;
        this.floor = LogThresholds.floorOf(name);
        this.mayDebug = floor.compareTo(System.Logger.Level.DEBUG) <= 0;
    }

    @Override
    protected void handleNormalizedLoggingCall(
            Level level,
            @Nullable Marker marker,
            @Nullable String pattern,
            Object @Nullable [] arguments,
            @Nullable Throwable thrown) {
        String message = arguments == null ? pattern : MessageFormatter.basicArrayFormat(pattern, arguments);
        String entry = now() + " " + level + " " + name + ": " + message + System.lineSeparator();
        if (thrown != null) {
            StringWriter trace = new StringWriter();
            thrown.printStackTrace(new PrintWriter(trace));
            entry += trace;
        }
        // One write, so that the entries of concurrent calls do not mix.
        System.err.print(entry);
    }

    /** As {@code Instant} prints itself, but without loading {@code java.time.format} during the first call. */
    private static String now() {
        long millis = System.currentTimeMillis();
        String text = LocalDateTime.ofEpochSecond(millis / 1000, (int) (millis % 1000) * 1_000_000, ZoneOffset.UTC)
                .toString();
        return text + "0000-00-00T00:00:00.000Z".substring(text.length());
    }

    @Override
    protected @Nullable String getFullyQualifiedCallerName() {
        return null;
    }

    @Override
    public boolean isTraceEnabled() {
        return prints(System.Logger.Level.TRACE);
    }

    @Override
    public boolean isDebugEnabled() {
        return mayDebug && prints(System.Logger.Level.DEBUG);
    }

    @Override
    public boolean isInfoEnabled() {
        return prints(System.Logger.Level.INFO);
    }

    @Override
    public boolean isWarnEnabled() {
        return prints(System.Logger.Level.WARNING);
    }

    @Override
    public boolean isErrorEnabled() {
        return prints(System.Logger.Level.ERROR);
    }

    private boolean prints(System.Logger.Level level) {
        return level.compareTo(floor) >= 0 && level.compareTo(LogThresholds.level()) >= 0;
    }
}
