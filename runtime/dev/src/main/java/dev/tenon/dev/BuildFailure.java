package dev.tenon.dev;

/** A mistake in the project. Its message says all that the user needs, so a build prints no stack trace. */
public final class BuildFailure extends RuntimeException {
    private static final long serialVersionUID = 1;

    BuildFailure(String message) {
        super(message);
    }
}
