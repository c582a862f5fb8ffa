package dev.tenon.samples.proxy.rpc;

import dev.tenon.spi.json.Json;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;

/** Cuts or edits JSON as text, so that the rest stays as its sender wrote it. */
public final class JsonText {
    /** Wider than the runtime's limits, since it is not for a relay to refuse an app's answer. */
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Integer.MAX_VALUE)
                    .maxNumberLength(100_000)
                    .build())
            .build();

    private JsonText() {}

    /** The value in the text, or null when the text is not JSON. */
    static @Nullable Object read(String text) {
        try {
            return Json.readDocument(FACTORY.createParser(ObjectReadContext.empty(), text));
        } catch (JacksonException e) {
            return null;
        }
    }

    /** The text of each element of the array at the pointer. */
    public static List<String> elements(String text, String pointer) {
        List<String> elements = new ArrayList<>();
        try (JsonParser parser = seek(text, pointer)) {
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                elements.add(text.substring(start(parser), end(parser)));
            }
        }
        return elements;
    }

    /** The text with other JSON in place of the value at the pointer. */
    static String replace(String text, String pointer, String json) {
        try (JsonParser parser = seek(text, pointer)) {
            return text.substring(0, start(parser)) + json + text.substring(end(parser));
        }
    }

    private static JsonParser seek(String text, String pointer) {
        JsonParser parser = FACTORY.createParser(ObjectReadContext.empty(), text.toCharArray());
        for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
            if (token != JsonToken.PROPERTY_NAME
                    && parser.streamReadContext().pathAsPointer().toString().equals(pointer)) {
                return parser;
            }
        }
        throw new IllegalArgumentException("No value at " + pointer);
    }

    private static int start(JsonParser parser) {
        return (int) parser.currentTokenLocation().getCharOffset();
    }

    private static int end(JsonParser parser) {
        parser.skipChildren().finishToken();
        return (int) parser.currentLocation().getCharOffset();
    }
}
