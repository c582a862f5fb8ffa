package dev.tenon.tasks.internal.store;

import java.util.Locale;

/** The states of a task, as the extension names them. */
public enum TaskStatus {
    WORKING,
    INPUT_REQUIRED,
    COMPLETED,
    FAILED,
    CANCELLED;

    public boolean isFinal() {
        return this != WORKING && this != INPUT_REQUIRED;
    }

    public String wireName() {
        return name().toLowerCase(Locale.ROOT);
    }
}
