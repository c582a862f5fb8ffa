package dev.tenon.samples.proxy.rpc;

import java.util.ArrayList;
import java.util.List;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Reads JSON, and cuts or edits it as text, so that the rest stays as its sender wrote it. */
public final class Json {
    private static final JsonMapper MAPPER = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxStringLength(Integer.MAX_VALUE)
                            .maxNumberLength(100_000)
                            .build())
                    .build())
            .build();

    private Json() {}

    /** The value in the text, or a missing node when the text is not JSON. */
    public static JsonNode read(String text) {
        try {
            return MAPPER.readTree(text);
        } catch (JacksonException e) {
            return MAPPER.missingNode();
        }
    }

    public static ObjectNode object() {
        return MAPPER.createObjectNode();
    }

    /** The node's string, or "" for any other kind of node. */
    public static String string(JsonNode node) {
        return node.isString() ? node.stringValue() : "";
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
        JsonParser parser = MAPPER.createParser(text.toCharArray());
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
