package dev.tenon.samples.sqlguard;

/** Ends a check. The message says what was found and what to write instead. */
final class Refusal extends Exception {
    private static final long serialVersionUID = 1;

    Refusal(String reason) {
        super(reason);
    }

    String reason() {
        return String.valueOf(getMessage());
    }
}
