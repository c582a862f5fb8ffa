package dev.tenon;

import static java.util.Objects.requireNonNull;

/**
 * A failure whose message is meant for the model. Any other {@code Throwable} is masked: the client gets "Internal
 * error" and a reference, and stderr gets the reference and the trace.
 */
public class ToolException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** Creates a failure. A good message says what to do differently. */
    public ToolException(String message) {
        super(requireNonNull(message, "message"));
    }

    /** Creates a failure with a cause, which the client never sees. */
    public ToolException(String message, Throwable cause) {
        super(requireNonNull(message, "message"), cause);
    }
}
