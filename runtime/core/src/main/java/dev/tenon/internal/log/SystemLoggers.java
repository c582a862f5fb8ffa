package dev.tenon.internal.log;

import java.text.MessageFormat;
import java.util.Arrays;
import java.util.ResourceBundle;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/**
 * Forwards {@code System.Logger} to SLF4J. As a service it is found even by a logger in a static field of the main
 * class, which exists before any builder does.
 */
public final class SystemLoggers extends System.LoggerFinder {
    @Override
    public System.Logger getLogger(String name, Module module) {
        return new Forwarder(name);
    }

    private static final class Forwarder implements System.Logger {
        private final String name;

        Forwarder(String name) {
            this.name = name;
        }

        /** Looked up at each use, because the JDK also asks for loggers while it is loading SLF4J's classes. */
        private Logger target() {
            return Logs.logger(name);
        }

        @Override
        public String getName() {
            return name;
        }

        @Override
        public boolean isLoggable(Level level) {
            return level != Level.OFF && target().isEnabledForLevel(translate(level));
        }

        @Override
        public void log(
                Level level, @Nullable ResourceBundle bundle, @Nullable String message, @Nullable Throwable thrown) {
            if (isLoggable(level)) {
                target().atLevel(translate(level)).setCause(thrown).log(localize(bundle, message));
            }
        }

        @Override
        public void log(
                Level level, @Nullable ResourceBundle bundle, @Nullable String format, Object @Nullable ... values) {
            if (isLoggable(level)) {
                target().atLevel(translate(level)).log(format(localize(bundle, format), values));
            }
        }

        private static String format(String format, Object @Nullable [] values) {
            try {
                return values == null || values.length == 0 ? format : MessageFormat.format(format, values);
            } catch (IllegalArgumentException badFormat) {
                // A slip in a log statement must not fail the call, least of all only at DEBUG.
                return format + " " + Arrays.toString(values);
            }
        }

        private static String localize(@Nullable ResourceBundle bundle, @Nullable String key) {
            return bundle != null && key != null && bundle.containsKey(key)
                    ? bundle.getString(key)
                    : String.valueOf(key);
        }

        private static org.slf4j.event.Level translate(Level level) {
            return switch (level) {
                case ALL, TRACE -> org.slf4j.event.Level.TRACE;
                case DEBUG -> org.slf4j.event.Level.DEBUG;
                case INFO -> org.slf4j.event.Level.INFO;
                case WARNING -> org.slf4j.event.Level.WARN;
                case ERROR, OFF -> org.slf4j.event.Level.ERROR;
            };
        }
    }
}
