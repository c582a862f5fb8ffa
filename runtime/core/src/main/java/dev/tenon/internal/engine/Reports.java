package dev.tenon.internal.engine;

import dev.tenon.LogLevel;
import dev.tenon.internal.json.Trees;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCMessage;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCNotification;
import io.modelcontextprotocol.modern.server.McpRequestContext;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Sends a call's progress and log messages: in order, progress only upwards, and nothing after the result. */
final class Reports {
    private final @Nullable Object token;
    private final @Nullable LogLevel threshold;
    private final Consumer<JSONRPCMessage> out;
    private double last;
    private boolean ended;

    /** Drops progress up to {@code last}, which an earlier run of the method has reported. */
    Reports(McpRequestContext request, Consumer<JSONRPCMessage> out, double last) {
        Object level = request.meta().get(LogLevels.META_KEY);
        this.token = request.progressToken();
        this.threshold = level == null ? null : LogLevels.parse(level);
        this.out = out;
        this.last = last;
    }

    synchronized void progress(double done, double total, @Nullable String message) {
        if (ended || token == null || !Double.isFinite(done) || done <= last) {
            return;
        }
        last = done;
        Number knownTotal = Double.isFinite(total) && total > 0 ? plain(total) : null;
        out.accept(new JSONRPCNotification(
                "notifications/progress",
                Trees.object(
                        "progressToken", token, "progress", plain(done), "total", knownTotal, "message", message)));
    }

    synchronized void log(LogLevel level, String logger, String message) {
        if (!ended && threshold != null && level.compareTo(threshold) >= 0) {
            out.accept(new JSONRPCNotification(
                    "notifications/message",
                    Trees.object("level", LogLevels.name(level), "logger", logger, "data", message)));
        }
    }

    synchronized double lastProgress() {
        return last;
    }

    synchronized void end() {
        ended = true;
    }

    /** Hosts show the number as it comes, and "3 of 10" reads better than "3.0 of 10.0". */
    private static Number plain(double value) {
        long whole = (long) value;
        if ((double) whole == value) {
            return whole;
        }
        return value;
    }
}
