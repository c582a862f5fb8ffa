package dev.tenon;

import java.util.Optional;

/** What the user did with a form. Only {@link Accepted} is consent. */
public sealed interface Answer<T> {
    /** The filled form, if the user accepted. */
    default Optional<T> accepted() {
        return this instanceof Accepted<T> yes ? Optional.of(yes.value()) : Optional.empty();
    }

    /** The user submitted the form, and the values fit it. */
    record Accepted<T>(T value) implements Answer<T> {}

    /** The user said no. */
    record Declined<T>() implements Answer<T> {}

    /** The user dismissed the form without choosing. */
    record Cancelled<T>() implements Answer<T> {}
}
