package dev.tenon.internal.engine;

import io.modelcontextprotocol.modern.server.McpRequestContext;
import java.util.ArrayList;
import java.util.List;

/** The signal that nobody wants a request's answer any more. Its listeners must not block. */
public final class Cancellation {
    /** Its key in the SDK's transport context. */
    static final String KEY = "dev.tenon/cancellation";

    private final List<Runnable> listeners = new ArrayList<>();
    private volatile boolean cancelled;

    /** Returns the signal that came with a request, or a new one if its transport has none. */
    static Cancellation of(McpRequestContext request) {
        return request.transportContext().get(KEY) instanceof Cancellation given ? given : new Cancellation();
    }

    public boolean isCancelled() {
        return cancelled;
    }

    public void cancel() {
        List<Runnable> waiting;
        synchronized (this) {
            cancelled = true;
            waiting = List.copyOf(listeners);
            listeners.clear();
        }
        waiting.forEach(Runnable::run);
    }

    /** Runs the listener on cancellation, or at once if that has happened. */
    public void onCancel(Runnable listener) {
        synchronized (this) {
            if (!cancelled) {
                listeners.add(listener);
                return;
            }
        }
        listener.run();
    }
}
