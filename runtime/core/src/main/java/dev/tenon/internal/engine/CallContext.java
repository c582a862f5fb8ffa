package dev.tenon.internal.engine;

import static java.util.Objects.requireNonNull;

import dev.tenon.McpContext;
import dev.tenon.internal.log.Logs;
import java.util.ArrayList;
import java.util.List;

/** The context of one call, from its start on a thread until its method has returned. Any thread may use it. */
final class CallContext implements McpContext {
    private final Cancellation cancellation;
    private final Progress progress;
    private final boolean readOnly;
    private final Thread thread = Thread.currentThread();
    private final List<Runnable> callbacks = new ArrayList<>();
    private boolean finished;

    private CallContext(Cancellation cancellation, Progress progress, boolean readOnly) {
        this.cancellation = cancellation;
        this.progress = progress;
        this.readOnly = readOnly;
    }

    /** Starts a call on this thread, which must also {@link #finish} it. */
    static CallContext start(Cancellation cancellation, Progress progress, boolean readOnly) {
        CallContext context = new CallContext(cancellation, progress, readOnly);
        cancellation.onCancel(context::cancelled);
        return context;
    }

    @Override
    public void progress(double done, double total) {
        progress.report(done, total, null);
    }

    @Override
    public void progress(double done, double total, String message) {
        progress.report(done, total, message);
    }

    @Override
    public boolean isCancelled() {
        return cancellation.isCancelled();
    }

    @Override
    public void onCancel(Runnable callback) {
        requireNonNull(callback, "callback");
        synchronized (this) {
            if (!isCancelled()) {
                callbacks.add(callback);
                return;
            }
        }
        runGuarded(callback);
    }

    private synchronized void cancelled() {
        if (finished) {
            return;
        }
        if (readOnly) {
            thread.interrupt();
        }
        startCallbacks();
    }

    /** A callback may block, as {@code Statement.cancel} does, and the thread that cancels has messages to read. */
    private void startCallbacks() {
        if (!callbacks.isEmpty()) {
            List<Runnable> due = List.copyOf(callbacks);
            callbacks.clear();
            Thread runner = new Thread(() -> due.forEach(CallContext::runGuarded), "tenon-cancel");
            runner.setDaemon(true);
            runner.start();
        }
    }

    private static void runGuarded(Runnable callback) {
        try {
            callback.run();
        } catch (Throwable failure) {
            Logs.runtime().error("An onCancel callback failed", failure);
        }
    }

    /** Ends progress and interruption, and clears the thread's interrupt flag, whoever set it. */
    void finish() {
        synchronized (this) {
            finished = true;
            // The method may have seen the flag and returned before the listener ran.
            if (isCancelled()) {
                startCallbacks();
            }
        }
        Thread.interrupted();
        progress.end();
    }
}
