package dev.tenon.spi.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.exc.StreamReadException;
import tools.jackson.core.json.JsonFactory;

/**
 * Reads JSON into maps, lists, strings, booleans, nulls and numbers that keep every digit. It needs only jackson-core,
 * which loads in a fraction of databind's time.
 */
public final class Json {
    public static final int MAX_DEPTH = 200;

    /** Converting a number takes time that grows faster than its length. */
    public static final int MAX_NUMBER_LENGTH = 1000;

    private static final JsonFactory FACTORY = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(MAX_DEPTH)
                    .maxNumberLength(MAX_NUMBER_LENGTH)
                    .build())
            .build();

    private Json() {}

    /** Reads one whole document, or throws {@link JacksonException}. */
    public static @Nullable Object parse(String text) {
        return readDocument(FACTORY.createParser(ObjectReadContext.empty(), text));
    }

    /** Reads one whole document, or throws {@link JacksonException}. */
    public static @Nullable Object parse(byte[] bytes, int offset, int length) {
        return readDocument(FACTORY.createParser(ObjectReadContext.empty(), bytes, offset, length));
    }

    /** Reads one whole document, or throws {@link JacksonException}. */
    public static @Nullable Object parse(CharBuffer text) {
        return readDocument(FACTORY.createParser(
                ObjectReadContext.empty(), text.array(), text.arrayOffset() + text.position(), text.remaining()));
    }

    /** Returns a tree as compact UTF-8. */
    public static byte[] write(@Nullable Object tree) {
        return new TreeWriter(null).writeDocument(tree);
    }

    /** Returns a tree as compact UTF-8, with {@code toTree} converting each value that is not JSON yet. */
    public static byte[] write(@Nullable Object tree, UnaryOperator<Object> toTree) {
        return new TreeWriter(toTree).writeDocument(tree);
    }

    /** Returns a tree as compact text. */
    public static String writeText(@Nullable Object tree) {
        return new String(write(tree), UTF_8);
    }

    /** Returns about how long a tree's text is, from the values in it. It errs on the short side. */
    public static long approximateLength(@Nullable Object tree) {
        if (tree instanceof String text) {
            return text.length();
        }
        if (tree instanceof RawJson raw) {
            return raw.text().length();
        }
        if (tree instanceof EncodedObject encoded) {
            return encoded.json().length();
        }
        long length = tree instanceof Number || tree instanceof Boolean ? 1 : 0;
        for (Object part : tree instanceof Map<?, ?> object ? object.values() : items(tree)) {
            length += approximateLength(part);
        }
        return length;
    }

    /** Returns the items of an array, and none for any other value. */
    public static List<?> items(@Nullable Object value) {
        return value instanceof List<?> items ? items : List.of();
    }

    /** Returns the strings in an array, and none for any other value. */
    public static List<String> texts(@Nullable Object value) {
        List<String> texts = new ArrayList<>();
        for (Object item : items(value)) {
            if (item instanceof String text) {
                texts.add(text);
            }
        }
        return texts;
    }

    /** Opens a compact generator of well-formed UTF-8. */
    public static JsonGenerator generator(OutputStream out) {
        return new WellFormedGenerator(FACTORY.createGenerator(ObjectWriteContext.empty(), out));
    }

    /** Reads from the parser's first token, which may be the current one, to its end, and closes it. */
    public static @Nullable Object readDocument(JsonParser parser) {
        try (parser) {
            Object value = readValue(parser, parser.hasCurrentToken() ? parser.currentToken() : parser.nextToken());
            if (parser.nextToken() != null) {
                throw new StreamReadException(parser, "Unexpected text after the JSON value");
            }
            return value;
        }
    }

    private static @Nullable Object readValue(JsonParser parser, @Nullable JsonToken token) {
        if (token == null) {
            throw new StreamReadException(parser, "No JSON value");
        }
        return switch (token) {
            case START_OBJECT -> readObject(parser);
            case START_ARRAY -> readArray(parser);
            case VALUE_STRING -> parser.getString();
            case VALUE_NUMBER_INT -> parser.getNumberValue();
            case VALUE_NUMBER_FLOAT -> readDecimal(parser.getString());
            case VALUE_TRUE -> true;
            case VALUE_FALSE -> false;
            default -> null;
        };
    }

    private static JsonObject readObject(JsonParser parser) {
        JsonObject object = new JsonObject();
        for (String name = parser.nextName(); name != null; name = parser.nextName()) {
            object.put(name, readValue(parser, parser.nextToken()));
        }
        return object;
    }

    private static List<@Nullable Object> readArray(JsonParser parser) {
        List<@Nullable Object> array = new ArrayList<>();
        for (JsonToken token = parser.nextToken(); token != JsonToken.END_ARRAY; token = parser.nextToken()) {
            array.add(readValue(parser, token));
        }
        return array;
    }

    private static Number readDecimal(String text) {
        try {
            return new BigDecimal(text);
        } catch (NumberFormatException exponentOverflow) {
            // Still valid JSON: the decoder that meets it can name the argument.
            return Double.NaN;
        }
    }
}
