package dev.tenon.tasks.internal;

import dev.tenon.tasks.internal.store.Task;
import java.util.function.Consumer;

/** Hears of one task's changes, each once and in order. It may miss a state that another replaces quickly. */
final class TaskListener {
    private final Consumer<Task> action;
    private long revision;

    /** The action must not block. */
    TaskListener(Consumer<Task> action) {
        this.action = action;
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
