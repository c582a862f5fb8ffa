package dev.tenon.spi.protocol;

/** Whether a tool's calls become tasks, for a client that has opted in. */
public enum TaskUse {
    NEVER,
    /** The method has the context, and code beside it calls {@code startTask}. */
    ON_REQUEST,
    ALWAYS
}
