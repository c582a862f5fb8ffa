package dev.tenon.spi.codec;

/** Arguments that cannot be used. The message has one line for each problem: its path, and what would be right. */
public final class BadInput extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient Problems problems;

    BadInput(Problems problems) {
        super(null, null, false, false);
        this.problems = problems;
    }

    public BadInput(String problem) {
        this(new Problems());
        problems.add(problem);
    }

    static BadInput mustBe(String expected, Object json) {
        return new BadInput("must be " + expected + ", got " + Problems.show(json));
    }

    Problems problems() {
        return problems;
    }

    @Override
    public String getMessage() {
        return problems.toString();
    }
}
