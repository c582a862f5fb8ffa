package dev.tenon.internal.log;

import java.util.List;
import java.util.Locale;
import org.slf4j.ILoggerFactory;
import org.slf4j.IMarkerFactory;
import org.slf4j.Logger;
import org.slf4j.event.Level;
import org.slf4j.helpers.BasicMarkerFactory;
import org.slf4j.helpers.NOPMDCAdapter;
import org.slf4j.spi.MDCAdapter;
import org.slf4j.spi.SLF4JServiceProvider;

/** Makes loggers that write to stderr, at the level in {@code LOG_LEVEL}. */
public final class StderrProvider implements SLF4JServiceProvider, ILoggerFactory {
    /** Below INFO these print whole messages and HTTP headers, with any secret in them. */
    private static final List<String> WIRE_LOGGERS = List.of(
            "io.modelcontextprotocol.",
            "io.netty.",
            "java.",
            "javax.",
            "jdk.",
            "org.apache.hc.",
            "org.apache.http.",
            "reactor.",
            "sun.");

    private final IMarkerFactory markers = new BasicMarkerFactory();
    private final int threshold = threshold(System.getenv().getOrDefault("LOG_LEVEL", ""));

    private static int threshold(String level) {
        return switch (level.strip().toUpperCase(Locale.ROOT)) {
            case "TRACE" -> Level.TRACE.toInt();
            case "DEBUG" -> Level.DEBUG.toInt();
            case "INFO", "" -> Level.INFO.toInt();
            case "WARN", "WARNING" -> Level.WARN.toInt();
            case "ERROR" -> Level.ERROR.toInt();
            case "OFF" -> Integer.MAX_VALUE;
            default -> {
                System.err.println(
                        "LOG_LEVEL must be TRACE, DEBUG, INFO, WARN, ERROR or OFF, got " + level + ". Using INFO.");
                yield Level.INFO.toInt();
            }
        };
    }

    @Override
    public Logger getLogger(String name) {
        // Besides, Jetty announces each of its parts at INFO.
        if (name.startsWith("org.eclipse.jetty.")) {
            return new StderrLogger(name, Math.max(threshold, Level.WARN.toInt()));
        }
        for (String prefix : WIRE_LOGGERS) {
            if (name.startsWith(prefix)) {
                return new StderrLogger(name, Math.max(threshold, Level.INFO.toInt()));
            }
        }
        return new StderrLogger(name, threshold);
    }

    @Override
    public ILoggerFactory getLoggerFactory() {
        return this;
    }

    @Override
    public IMarkerFactory getMarkerFactory() {
        return markers;
    }

    @Override
    public MDCAdapter getMDCAdapter() {
        return new NOPMDCAdapter();
    }

    @Override
    public String getRequestedApiVersion() {
        return "2.0";
    }

    @Override
    public void initialize() {}
}
