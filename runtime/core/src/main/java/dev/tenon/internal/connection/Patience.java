package dev.tenon.internal.connection;

import java.time.Duration;

/** Bounds the steps of a shutdown, any of which a stuck client or a stuck method could block for ever. */
public final class Patience {
    private Patience() {}

    /** Runs the step on another thread, and returns whether it ended in time. */
    public static boolean run(Duration limit, Runnable step) throws InterruptedException {
        Thread thread = start(step);
        thread.join(limit.toMillis());
        return !thread.isAlive();
    }

    /** Starts a step that nothing need wait for, on a thread that cannot keep the process alive. */
    static Thread start(Runnable step) {
        Thread thread = new Thread(step, "tenon-stop");
        thread.setDaemon(true);
        thread.start();
        return thread;
    }
}
