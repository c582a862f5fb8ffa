package dev.tenon.spi.codec;

/** A result that its schema does not allow. This is the server's bug, so the path goes to stderr, not to the client. */
final class BadResult extends RuntimeException {
    private static final long serialVersionUID = 1;

    private String path = "";

    BadResult(String problem) {
        super(problem);
    }

    BadResult under(String step) {
        path = Problems.join(step, path);
        return this;
    }

    @Override
    public String getMessage() {
        return Problems.join("result", path) + " " + super.getMessage();
    }
}
