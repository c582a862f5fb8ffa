package dev.tenon.internal.text;

/** Text that stops a regex which backtracks without end, as a running match cannot even be interrupted. */
public final class MeteredText implements CharSequence {
    private final String text;
    private long readsLeft;

    public MeteredText(String text) {
        this.text = text;
        this.readsLeft = 10_000_000L + 20L * text.length();
    }

    @Override
    public char charAt(int index) {
        if (readsLeft-- == 0) {
            throw new Exhausted();
        }
        return text.charAt(index);
    }

    @Override
    public int length() {
        return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
        return text.subSequence(start, end);
    }

    @Override
    public String toString() {
        return text;
    }

    /** Thrown out of the match. */
    public static final class Exhausted extends RuntimeException {
        private static final long serialVersionUID = 1;

        private Exhausted() {}
    }
}
