package dev.tenon.spi.codec;

import tools.jackson.core.JsonGenerator;

/** Reads and writes a value that also has a bare text form. Unless overridden, that text is its JSON string. */
public abstract class ScalarCodec<T> implements Decoder<T>, Encoder<T> {
    private final String expected;

    ScalarCodec(String expected) {
        this.expected = expected;
    }

    String text(T value) {
        return value.toString();
    }

    @Override
    public void encode(T value, JsonGenerator out) {
        out.writeString(text(value));
    }

    @Override
    public final String expected() {
        return expected;
    }

    /** Returns a codec that writes a number or a boolean as a JSON string. */
    public final ScalarCodec<T> asString() {
        ScalarCodec<T> plain = this;
        return new ScalarCodec<>(expected) {
            @Override
            public T decode(Object json) {
                return plain.decode(json);
            }

            @Override
            String text(T value) {
                return plain.text(value);
            }
        };
    }

    final String string(Object json) {
        if (json instanceof String text) {
            return text;
        }
        throw BadInput.mustBe(expected, json);
    }
}
