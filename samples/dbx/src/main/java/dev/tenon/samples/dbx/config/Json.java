package dev.tenon.samples.dbx.config;

import dev.tenon.ToolException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import tools.jackson.core.JacksonException;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.databind.JsonNode;

/**
 * A value in one of DBX's files. One of the wrong type is an error, since a restriction must not be lost to a default. No
 * error quotes the file, which holds passwords.
 */
final class Json {
    private final Path file;
    private final String name;
    private final JsonNode node;

    private Json(Path file, String name, JsonNode node) {
        this.file = file;
        this.name = name;
        this.node = node;
    }

    static Json read(Path file) {
        try {
            return parse(file, Files.readAllBytes(file));
        } catch (IOException e) {
            throw new ToolException("Cannot read " + file + " (" + e.getClass().getSimpleName() + ").", e);
        }
    }

    static Json parse(Path file, byte[] bytes) {
        JsonNode root;
        try {
            root = JsonTrees.read(bytes);
        } catch (JacksonException quotesTheFile) {
            TokenStreamLocation at = quotesTheFile.getLocation();
            throw damaged(file, "invalid JSON" + (at == null ? "" : " at line " + at.getLineNr()));
        }
        if (!root.isContainer()) {
            throw damaged(file, "it holds no JSON array or object");
        }
        return new Json(file, "the content", root);
    }

    static ToolException damaged(Path file, String fault) {
        return new ToolException(file + " is damaged: " + fault + ". Ask the user to repair it in DBX.");
    }

    Json get(String field) {
        return new Json(file, field, expect(JsonNode::isObject, "an object").path(field));
    }

    boolean isPresent() {
        return !node.isMissingNode() && !node.isNull();
    }

    Json required() {
        if (!isPresent()) {
            throw damaged(file, name + " is missing");
        }
        return this;
    }

    String text() {
        return isPresent() ? expect(JsonNode::isString, "a string").stringValue() : "";
    }

    int number() {
        return isPresent() ? expect(JsonNode::isInt, "a whole number").intValue() : 0;
    }

    boolean isTrue() {
        return isPresent() && expect(JsonNode::isBoolean, "true or false").booleanValue();
    }

    List<Json> items() {
        return expect(JsonNode::isArray, "an array").values().stream()
                .map(item -> new Json(file, "an item of " + name, item))
                .toList();
    }

    List<String> texts() {
        return items().stream().map(Json::text).toList();
    }

    List<String> fields() {
        return List.copyOf(expect(JsonNode::isObject, "an object").propertyNames());
    }

    boolean isTrueOrAbsent() {
        return !isPresent() || isTrue();
    }

    /** Whether a setting's name says that it grants something, and so restricts by being false or empty. */
    static boolean isPermission(String field) {
        return field.matches(
                "(allow|permit|can[A-Z]|may[A-Z]).*|.*(Allowed|Permitted)|(?i:(enable)?(writes?|reads?|quer(y|ies)|sql|execution|access)(enabled)?)");
    }

    /** Whether a setting of unknown meaning is plainly not in use: null, false, empty or not enabled. */
    boolean isOff() {
        if (node.isObject()) {
            return node.has("enabled")
                    ? node.get("enabled").isBoolean() && !get("enabled").isTrue()
                    : fields().stream()
                            .allMatch(
                                    field -> !isPermission(field) && get(field).isOff());
        }
        return !isPresent()
                || (node.isBoolean() && !isTrue())
                || (node.isArray() && node.isEmpty())
                || (node.isString() && text().isEmpty());
    }

    private JsonNode expect(Predicate<JsonNode> test, String type) {
        if (isPresent() && !test.test(node)) {
            throw damaged(file, name + " is not " + type);
        }
        return node;
    }
}
