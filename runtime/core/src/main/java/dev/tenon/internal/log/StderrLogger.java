package dev.tenon.internal.log;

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

    private final int threshold;

    StderrLogger(String name, int threshold) {
        this.name = name;
        this.threshold = threshold;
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
        return Level.TRACE.toInt() >= threshold;
    }

    @Override
    public boolean isDebugEnabled() {
        return Level.DEBUG.toInt() >= threshold;
    }

    @Override
    public boolean isInfoEnabled() {
        return Level.INFO.toInt() >= threshold;
    }

    @Override
    public boolean isWarnEnabled() {
        return Level.WARN.toInt() >= threshold;
    }

    @Override
    public boolean isErrorEnabled() {
        return Level.ERROR.toInt() >= threshold;
    }
}
