package dev.tenon.spi.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Collection;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.util.ByteArrayBuilder;

/** Writes a tree of maps, lists and scalars as compact UTF-8. */
final class TreeWriter {
    /** It grows by adding segments, so a large message is copied once and not at every doubling. */
    private final ByteArrayBuilder bytes = new ByteArrayBuilder();

    private final JsonGenerator out = Json.generator(bytes);
    private final @Nullable UnaryOperator<Object> toTree;

    TreeWriter(@Nullable UnaryOperator<Object> toTree) {
        this.toTree = toTree;
    }

    byte[] writeDocument(@Nullable Object tree) {
        // Not closed after a failure: on a full heap that would fail too, and hide the cause.
        write(tree);
        out.close();
        return escapeLineSeparators(bytes.toByteArray());
    }

    private void write(@Nullable Object value) {
        if (value == null) {
            out.writeNull();
        } else if (value instanceof String text) {
            out.writeString(text);
        } else if (value instanceof EncodedObject encoded) {
            embed(encoded.json());
        } else if (value instanceof Map<?, ?> object) {
            out.writeStartObject();
            for (Map.Entry<?, ?> member : object.entrySet()) {
                out.writeName(member.getKey().toString());
                write(member.getValue());
            }
            out.writeEndObject();
        } else if (value instanceof Collection<?> array) {
            out.writeStartArray();
            for (Object item : array) {
                write(item);
            }
            out.writeEndArray();
        } else if (value instanceof Boolean flag) {
            out.writeBoolean(flag);
        } else if (value instanceof Number number) {
            out.writeNumber(number.toString());
        } else if (value instanceof RawJson raw) {
            embed(raw.text());
        } else if (toTree != null) {
            write(toTree.apply(value));
        } else {
            throw new IllegalArgumentException("Not JSON: " + value.getClass().getName());
        }
    }

    /** The generator writes only the separator, since it would copy the value a character at a time. */
    private void embed(String json) {
        out.writeRawValue("");
        out.flush();
        bytes.write(json.getBytes(UTF_8));
    }

    /**
     * JSON allows U+0085, U+2028 and U+2029 in a string, but some clients end a line there. They are looked for in the
     * finished text, since embedded JSON does not pass through the generator.
     */
    private static byte[] escapeLineSeparators(byte[] json) {
        for (int i = 1; i < json.length; i++) {
            // Their UTF-8 is C2 85, E2 80 A8 and E2 80 A9.
            if (json[i] < 0
                    && ((json[i] == (byte) 0x85 && json[i - 1] == (byte) 0xC2)
                            || ((json[i] & 0xFE) == 0xA8
                                    && json[i - 1] == (byte) 0x80
                                    && json[i - 2] == (byte) 0xE2))) {
                return new String(json, UTF_8)
                        .replace("\u0085", "\\u0085")
                        .replace("\u2028", "\\u2028")
                        .replace("\u2029", "\\u2029")
                        .getBytes(UTF_8);
            }
        }
        return json;
    }
}
