package dev.tenon.processor.schema;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A JSON object under construction, which keeps its members in order. */
final class JsonObject extends LinkedHashMap<String, Object> {
    private static final long serialVersionUID = 1;

    static JsonObject ofType(String type) {
        return new JsonObject().set("type", type);
    }

    JsonObject set(String name, Object value) {
        put(name, value);
        return this;
    }

    /** Sets a member unless its text, list or object is empty. */
    JsonObject setUnlessEmpty(String name, Object value) {
        return value.equals("") || value.equals(List.of()) || value.equals(Map.of()) ? this : set(name, value);
    }
}
