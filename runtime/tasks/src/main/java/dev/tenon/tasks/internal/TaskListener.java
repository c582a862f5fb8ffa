package dev.tenon.tasks.internal;

import dev.tenon.tasks.internal.store.Task;
import java.util.function.Consumer;

/** Hears of one task's changes, each once and in order. It may miss a state that another replaces quickly. */
final class TaskListener {
    private final Consumer<Task> action;
    private final Runnable whenGone;
    private long revision;

    /** Neither action may block. */
    TaskListener(Consumer<Task> action, Runnable whenGone) {
        this.action = action;
        this.whenGone = whenGone;
    }

    /** The task has expired, or has ended and made room for another before this process heard of its end. */
    void gone() {
        whenGone.run();
    }

    synchronized void accept(Task task) {
        if (task.revision() > revision) {
            revision = task.revision();
            action.accept(task);
        }
    }

    synchronized boolean hasSeen(long stored) {
        return stored <= revision;
    }
}
