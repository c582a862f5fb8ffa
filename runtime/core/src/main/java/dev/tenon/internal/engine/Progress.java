package dev.tenon.internal.engine;

import dev.tenon.internal.json.Trees;
import io.modelcontextprotocol.modern.server.McpAsyncNotifier;
import org.jspecify.annotations.Nullable;

/** Sends a call's progress: in order, only upwards, and never after the result. */
final class Progress {
    private final @Nullable Object token;
    private @Nullable McpAsyncNotifier notifier;
    private double last = Double.NEGATIVE_INFINITY;

    /** Without a notifier, reports go nowhere. */
    Progress(@Nullable Object token, @Nullable McpAsyncNotifier notifier) {
        this.token = token;
        this.notifier = notifier;
    }

    synchronized void report(double done, double total, @Nullable String message) {
        if (notifier == null || !Double.isFinite(done) || done <= last) {
            return;
        }
        last = done;
        Number knownTotal = Double.isFinite(total) && total > 0 ? plain(total) : null;
        notifier.notify(
                        "notifications/progress",
                        Trees.object(
                                "progressToken", token,
                                "progress", plain(done),
                                "total", knownTotal,
                                "message", message))
                .subscribe();
    }

    synchronized void end() {
        notifier = null;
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
