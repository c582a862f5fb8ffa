package dev.tenon.spi.protocol;

import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** What the connection that owes a request's answer must know, or decide, about the work on it. */
public interface Execution {
    /** The size of the request, which counts against the queue while it waits for a slot. */
    int messageBytes();

    /** The transport's own thread, if the first run of the request is to be there. It is given only once. */
    @Nullable
    Executor takeRequestThread();

    /** Runs work for the request in its observers' context. If the work throws, the request is answered with an error. */
    void run(Runnable work);

    /** Says that a method which may change something is running, until the returned action is run. A shutdown waits for it. */
    Runnable beginWrite();

    /** The task that the work is, or may become, if it can be one. */
    default @Nullable TaskControl task() {
        return null;
    }
}
