package dev.tenon.spi.protocol;

import org.jspecify.annotations.Nullable;

/** What a call that may become a task can do about that. */
public interface TaskControl {
    /** Stores the task and answers the request with it, unless that has happened. A refusal is a {@link ProtocolException}. */
    void start();

    boolean hasStarted();

    /** Takes each report of progress, also those from before the start. */
    void progress(double done, double total, @Nullable String message);
}
