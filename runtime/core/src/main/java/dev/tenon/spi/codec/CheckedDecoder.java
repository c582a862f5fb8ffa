package dev.tenon.spi.codec;

import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A decoder with constraints. */
final class CheckedDecoder<T extends @Nullable Object> extends ForwardingDecoder<T, T> {
    private final Check[] checks;

    CheckedDecoder(Decoder<? extends T> delegate, Check[] checks) {
        super(delegate);
        this.checks = checks;
    }

    @Override
    public T decode(Object json, CodecContext context) {
        T value = delegate.decode(withinMaxSize(json), context);
        Problems problems = new Problems();
        for (Check check : checks) {
            check.problemWith(value).ifPresent(problems::add);
        }
        problems.throwIfAny();
        return value;
    }

    /** Refuses too many items before any is built, and returns the JSON to read them from. */
    private Object withinMaxSize(Object json) {
        Object items = null;
        for (Check check : checks) {
            if (check instanceof MaxSizeCheck) {
                items = items != null ? items : delegate.unreadItems(json);
                Optional<String> problem = items == null ? Optional.empty() : check.problemWith(items);
                if (problem.isPresent()) {
                    throw new BadInput(problem.get());
                }
            }
        }
        return items != null ? items : json;
    }

    /** An optional string that cannot be empty was not given, if it is. The same goes for blank. */
    @Override
    public boolean meansAbsent(String text) {
        return delegate.meansAbsent(text) || (text.isBlank() && refuses("") && refuses(text));
    }

    private boolean refuses(String text) {
        return delegate instanceof ScalarCodec<?> scalar
                && Arrays.stream(checks)
                        .anyMatch(
                                check -> check.problemWith(scalar.decode(text)).isPresent());
    }

    /** Only a required value is read here, and an empty one is better told which constraint it breaks. */
    @Override
    public T read(@Nullable Object json, CodecContext context) {
        return json == null || (json instanceof String text && delegate.meansAbsent(text))
                ? absent(context)
                : decode(json, context);
    }
}
