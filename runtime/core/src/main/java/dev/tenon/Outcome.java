package dev.tenon;

import org.jspecify.annotations.Nullable;

/**
 * How a call ended.
 *
 * @param status the kind of ending
 * @param failure what was thrown, unmasked, if anything was
 */
public record Outcome(Status status, @Nullable Throwable failure) {
    /** The kinds of ending. */
    public enum Status {
        /** The client gets a result. */
        OK,
        /** The client gets an error, or a result marked as one. */
        ERROR,
        /** The client gets a question, and may call again with the answer. */
        INPUT_REQUIRED,
        /** Nobody wants the result. */
        CANCELLED
    }
}
