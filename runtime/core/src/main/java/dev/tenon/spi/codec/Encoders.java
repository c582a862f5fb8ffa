package dev.tenon.spi.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.internal.json.Json;
import java.io.ByteArrayOutputStream;
import java.lang.reflect.Array;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** Encoders for containers, and the way from a result to its text. */
public final class Encoders {
    private Encoders() {}

    public static <T> String toJson(@Nullable T value, Encoder<? super T> encoder) {
        ByteArrayOutputStream json = new ByteArrayOutputStream();
        try (JsonGenerator out = Json.generator(json)) {
            writeValue(value, encoder, out);
        }
        return json.toString(UTF_8);
    }

    public static <T> String toText(@Nullable T value, ScalarCodec<T> codec) {
        return codec.text(required(value));
    }

    public static <T> Encoder<Collection<? extends T>> collection(Encoder<T> element) {
        return (items, out) -> {
            out.writeStartArray();
            int index = 0;
            for (T item : items) {
                writeItem(index++, item, element, out);
            }
            out.writeEndArray();
        };
    }

    /** Writes any array, whose items may be primitives. */
    @SuppressWarnings("unchecked") // The processor pairs the array with its element's encoder.
    public static <T> Encoder<Object> array(Encoder<T> element) {
        return (array, out) -> {
            out.writeStartArray();
            for (int i = 0; i < Array.getLength(array); i++) {
                writeItem(i, (T) Array.get(array, i), element, out);
            }
            out.writeEndArray();
        };
    }

    public static <K, V> Encoder<Map<? extends K, ? extends V>> map(ScalarCodec<K> key, Encoder<V> value) {
        return (map, out) -> {
            out.writeStartObject();
            for (Map.Entry<? extends K, ? extends V> entry : map.entrySet()) {
                if (entry.getKey() == null) {
                    throw new BadResult("has a null key");
                }
                writeMember(key.text(entry.getKey()), entry.getValue(), value, out);
            }
            out.writeEndObject();
        };
    }

    public static <T> Encoder<T> nullable(Encoder<T> value) {
        return new Maybe<T, T>(value, any -> true, Function.identity());
    }

    public static <T> Encoder<Optional<? extends T>> optional(Encoder<T> value) {
        return new Maybe<Optional<? extends T>, T>(value, Optional::isPresent, Optional::orElseThrow);
    }

    public static Encoder<OptionalInt> optionalInt(Encoder<Integer> value) {
        return new Maybe<>(value, OptionalInt::isPresent, OptionalInt::getAsInt);
    }

    public static Encoder<OptionalLong> optionalLong(Encoder<Long> value) {
        return new Maybe<>(value, OptionalLong::isPresent, OptionalLong::getAsLong);
    }

    public static Encoder<OptionalDouble> optionalDouble(Encoder<Double> value) {
        return new Maybe<>(value, OptionalDouble::isPresent, OptionalDouble::getAsDouble);
    }

    static <T> void writeMember(String name, @Nullable T value, Encoder<? super T> encoder, JsonGenerator out) {
        out.writeName(name);
        try {
            writeValue(value, encoder, out);
        } catch (BadResult bad) {
            throw bad.under(name);
        }
    }

    private static <T> void writeItem(int index, @Nullable T value, Encoder<T> encoder, JsonGenerator out) {
        try {
            writeValue(value, encoder, out);
        } catch (BadResult bad) {
            throw bad.under("[" + index + "]");
        }
    }

    private static <T> void writeValue(@Nullable T value, Encoder<? super T> encoder, JsonGenerator out) {
        if (encoder.isAbsent(value)) {
            out.writeNull();
        } else {
            encoder.encode(required(value), out);
        }
    }

    private static <T> T required(@Nullable T value) {
        if (value == null) {
            throw new BadResult("is null, but its type is neither @Nullable nor Optional");
        }
        return value;
    }

    private record Maybe<O, T>(Encoder<T> value, Predicate<O> isPresent, Function<O, T> content) implements Encoder<O> {
        @Override
        public void encode(O present, JsonGenerator out) {
            value.encode(content.apply(present), out);
        }

        @Override
        public boolean isAbsent(@Nullable O maybe) {
            return maybe == null || !isPresent.test(maybe);
        }
    }
}
