package dev.tenon.samples.proxy.rpc;

/** Something went wrong that the user can act on. It has no cause, whose text might quote a token. */
public final class Failure extends Exception {
    private static final long serialVersionUID = 1L;

    private final String advice;

    public Failure(String advice) {
        super(advice);
        this.advice = advice;
    }

    /** What happened and what to do, fit for the client and the log. */
    public String advice() {
        return advice;
    }
}
