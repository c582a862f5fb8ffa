package dev.tenon.spi.codec;

import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;

/** The workings of {@link Check}. */
final class Checks {
    /** Bounded, since every key is a constant in generated code. */
    private static final Map<String, Pattern> PATTERNS = new ConcurrentHashMap<>();

    private Checks() {}

    static Check bound(String relation, String bound, IntPredicate allowed) {
        // Through text, so that the double 0.1 equals the bound 0.1.
        return value -> allowed.test(new BigDecimal(value.toString()).compareTo(new BigDecimal(bound)))
                ? Optional.empty()
                : Optional.of("must be " + relation + " " + bound + ", got " + Problems.show(value));
    }

    static Check size(String relation, int limit, IntPredicate allowed) {
        return value -> {
            int size = sizeOf(value);
            return allowed.test(size)
                    ? Optional.empty()
                    : Optional.of("must have " + relation + " " + limit + " " + unit(value, limit) + ", got " + size);
        };
    }

    private static int sizeOf(Object value) {
        if (value instanceof String text) {
            return text.codePointCount(0, text.length());
        }
        if (value instanceof Collection<?> items) {
            return items.size();
        }
        return value instanceof Map<?, ?> map ? map.size() : Array.getLength(value);
    }

    private static String unit(Object value, int count) {
        if (value instanceof Map) {
            return count == 1 ? "entry" : "entries";
        }
        String unit = value instanceof String ? "character" : value instanceof byte[] ? "byte" : "item";
        return count == 1 ? unit : unit + "s";
    }

    static Optional<String> mismatch(String regex, String requirement, String text) {
        try {
            return PATTERNS.computeIfAbsent(regex, Pattern::compile)
                            .matcher(new Metered(text))
                            .matches()
                    ? Optional.empty()
                    : Optional.of(requirement + ", got " + Problems.show(text));
        } catch (StackOverflowError | Metered.Exhausted e) {
            return Optional.of(requirement + ", and is too long to check; send a shorter value");
        }
    }

    /** Text that stops a matcher which backtracks without end, as that could not even be interrupted. */
    private static final class Metered implements CharSequence {
        private final String text;
        private long readsLeft;

        Metered(String text) {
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

        private static final class Exhausted extends RuntimeException {
            private static final long serialVersionUID = 1;
        }
    }
}
