package dev.tenon.internal.source;

/** Whether a tool's calls become tasks, for a client that has opted in. */
public enum TaskUse {
    NEVER,
    /** When the method asks for it. */
    ON_REQUEST,
    ALWAYS
}
