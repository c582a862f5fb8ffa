package dev.tenon.internal.engine;

import dev.tenon.internal.log.Logs;
import java.util.ArrayList;
import java.util.List;

/** What cancelling does to a call that is running: the callbacks, and an interrupt if the call only reads. */
final class Interruption implements Runnable {
    private final Cancellation cancellation;
    private final boolean readOnly;
    private final Thread thread = Thread.currentThread();
    private final List<Runnable> callbacks = new ArrayList<>();
    private boolean finished;

    /** Starts on the call's thread, which must also {@link #finish} it. */
    Interruption(Cancellation cancellation, boolean readOnly) {
        this.cancellation = cancellation;
        this.readOnly = readOnly;
        cancellation.onCancel(this);
    }

    void add(Runnable callback) {
        synchronized (this) {
            if (!cancellation.isCancelled()) {
                callbacks.add(callback);
                return;
            }
        }
        runGuarded(callback);
    }

    /** Called on cancellation. */
    @Override
    public synchronized void run() {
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
            Thread runner = new Thread(() -> due.forEach(Interruption::runGuarded), "tenon-cancel");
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

    /** Ends interruption, and clears the thread's interrupt flag, whoever set it. */
    void finish() {
        synchronized (this) {
            finished = true;
            // The method may have seen the flag and returned before the listener ran.
            if (cancellation.isCancelled()) {
                startCallbacks();
            }
        }
        Thread.interrupted();
    }
}
