package dev.tenon.spi.codec;

import org.jspecify.annotations.Nullable;

/** Reads a Java value from parsed JSON, or throws {@link BadInput}. */
public interface Decoder<T extends @Nullable Object> {
    /** Reads a value that was given. */
    T decode(Object json);

    /** What would be right, such as "an integer". */
    String expected();

    /** Returns the value to use when none was given. */
    default T absent() {
        throw new BadInput("is required and must be " + expected());
    }

    /** Whether {@code ""} is a value. For most types, models send it to mean "not given". */
    default boolean acceptsEmptyText() {
        return false;
    }

    /** Reads a value that may not have been given. */
    default T read(@Nullable Object json) {
        return json == null || ("".equals(json) && !acceptsEmptyText()) ? absent() : decode(json);
    }

    /** Also enforces these constraints, and reports each that fails. */
    default Decoder<T> with(Check... checks) {
        return new ForwardingDecoder<T, T>(this) {
            @Override
            public T decode(Object json) {
                T value = delegate.decode(json);
                Problems problems = new Problems();
                for (Check check : checks) {
                    check.problemWith(value).ifPresent(problems::add);
                }
                problems.throwIfAny();
                return value;
            }
        };
    }

    /** Reads this text when no value was given: afresh each time, since a method may change a list it gets. */
    default Decoder<T> orDefault(String text) {
        return new ForwardingDecoder<T, T>(this) {
            @Override
            public T decode(Object json) {
                return delegate.decode(json);
            }

            @Override
            public T absent() {
                return delegate.decode(text);
            }
        };
    }

    /** Gives null when no value was given. */
    default Decoder<@Nullable T> orNull() {
        return new ForwardingDecoder<T, @Nullable T>(this) {
            @Override
            public T decode(Object json) {
                return delegate.decode(json);
            }

            @Override
            @SuppressWarnings("NullAway") // It does not follow nullness through type arguments.
            public @Nullable T absent() {
                return null;
            }
        };
    }
}
