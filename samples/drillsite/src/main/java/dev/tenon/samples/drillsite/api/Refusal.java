package dev.tenon.samples.drillsite.api;

/** Ends a request with a 4xx status and a reason. */
final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    final int status;

    Refusal(int status, String detail) {
        super(detail);
        this.status = status;
    }
}
