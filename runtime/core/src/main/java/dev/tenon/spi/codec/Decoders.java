package dev.tenon.spi.codec;

import dev.tenon.internal.json.Json;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/** Decoders for containers. Collections are mutable and keep the client's order. */
public final class Decoders {
    private Decoders() {}

    public static <T extends @Nullable Object> Decoder<List<T>> list(Decoder<? extends T> element) {
        return new Items<>(element) {
            @Override
            public List<T> decode(Object json) {
                return readInto(new ArrayList<T>(), json, element);
            }
        };
    }

    public static <T extends @Nullable Object> Decoder<Set<T>> set(Decoder<? extends T> element) {
        return new Items<>(element) {
            @Override
            public Set<T> decode(Object json) {
                return readInto(new LinkedHashSet<T>(), json, element);
            }
        };
    }

    /** Reads an array, whose items may be primitives. */
    public static <A> Decoder<A> array(Class<A> type, Decoder<?> element) {
        return genericArray(type, element);
    }

    /** Reads an array such as {@code List<String>[]}, given its erased type. */
    public static <A> Decoder<A> genericArray(Class<? super A> type, Decoder<?> element) {
        return new Items<>(element) {
            @Override
            @SuppressWarnings("unchecked") // The processor pairs the type with its element's decoder.
            public A decode(Object json) {
                List<@Nullable Object> items = readInto(new ArrayList<>(), json, element);
                Object array = Array.newInstance(type.getComponentType(), items.size());
                for (int i = 0; i < items.size(); i++) {
                    Array.set(array, i, items.get(i));
                }
                return (A) array;
            }
        };
    }

    public static <K, V extends @Nullable Object> Decoder<Map<K, V>> map(
            Decoder<? extends K> key, Decoder<? extends V> value) {
        return new Decoder<>() {
            @Override
            public Map<K, V> decode(Object json) {
                Map<?, ?> members = container(json, Map.class, expected());
                Map<K, V> map = new LinkedHashMap<>();
                Problems problems = new Problems();
                for (Map.Entry<?, ?> member : members.entrySet()) {
                    try {
                        K decoded = readKey(key, member.getKey());
                        if (map.containsKey(decoded)) {
                            throw new BadInput("is given twice, in different letter case");
                        }
                        map.put(decoded, value.read(member.getValue()));
                    } catch (BadInput bad) {
                        problems.addAll(member.getKey().toString(), bad);
                    }
                }
                problems.throwIfAny();
                return map;
            }

            @Override
            public String expected() {
                return "an object";
            }
        };
    }

    public static <T> Decoder<Optional<T>> optional(Decoder<? extends T> value) {
        return new Maybe<T, Optional<T>>(value, Optional::of, Optional.empty());
    }

    public static Decoder<OptionalInt> optionalInt(Decoder<Integer> value) {
        return new Maybe<>(value, OptionalInt::of, OptionalInt.empty());
    }

    public static Decoder<OptionalLong> optionalLong(Decoder<Long> value) {
        return new Maybe<>(value, OptionalLong::of, OptionalLong.empty());
    }

    public static Decoder<OptionalDouble> optionalDouble(Decoder<Double> value) {
        return new Maybe<>(value, OptionalDouble::of, OptionalDouble.empty());
    }

    /** Returns an array or an object, which some hosts send as JSON text. */
    static <C> C container(Object json, Class<C> kind, String expected) {
        Object value;
        try {
            value = json instanceof String text ? Json.parse(text) : json;
        } catch (JacksonException notJson) {
            throw BadInput.mustBe(expected, json);
        }
        if (!kind.isInstance(value)) {
            throw BadInput.mustBe(expected, json);
        }
        return kind.cast(value);
    }

    private static <K> K readKey(Decoder<K> key, Object name) {
        try {
            return key.decode(name);
        } catch (BadInput bad) {
            throw new BadInput("the key " + bad.getMessage());
        }
    }

    private abstract static class Items<C> implements Decoder<C> {
        private final Decoder<?> item;

        Items(Decoder<?> item) {
            this.item = item;
        }

        @Override
        public String expected() {
            return "an array (each item " + item.expected() + ")";
        }

        <T extends @Nullable Object, R extends Collection<T>> R readInto(
                R target, Object json, Decoder<? extends T> element) {
            List<?> items = json instanceof List<?> list ? list : container(json, List.class, expected());
            Problems problems = new Problems();
            for (int i = 0; i < items.size(); i++) {
                try {
                    target.add(element.read(items.get(i)));
                } catch (BadInput bad) {
                    problems.addAll("[" + i + "]", bad);
                }
            }
            problems.throwIfAny();
            return target;
        }
    }

    private static final class Maybe<T, O> extends ForwardingDecoder<T, O> {
        private final Function<T, O> present;
        private final O empty;

        Maybe(Decoder<? extends T> value, Function<T, O> present, O empty) {
            super(value);
            this.present = present;
            this.empty = empty;
        }

        @Override
        public O decode(Object json) {
            return present.apply(delegate.decode(json));
        }

        @Override
        public O absent() {
            return empty;
        }
    }
}
