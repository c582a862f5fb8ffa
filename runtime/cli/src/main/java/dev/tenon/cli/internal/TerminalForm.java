package dev.tenon.cli.internal;

import static java.util.Objects.requireNonNullElse;

import dev.tenon.spi.json.JsonObject;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Has the user fill in a form, one field to a line. The server checks the values, and asks again if they do not fit. */
record TerminalForm(Terminal terminal) {
    /** Returns the result of an elicitation. The end of the input cancels it. */
    JsonObject fillIn(JsonObject question) {
        terminal.print(question.requireText("message"));
        JsonObject schema = question.object("requestedSchema");
        JsonObject fields = schema.object("properties");
        if (fields.isEmpty()) {
            String line = terminal.readLine("Go on? (y/n):");
            return line == null
                    ? action("cancel")
                    : yesOrNo(line.strip()).equals(true) ? accept(new JsonObject()) : action("decline");
        }
        JsonObject values = new JsonObject();
        for (String name : fields.keySet()) {
            JsonObject field = fields.object(name);
            String line = terminal.readLine(
                    prompt(name, field, schema.texts("required").contains(name)));
            if (line == null) {
                terminal.print("");
                return action("cancel");
            }
            values.set(name, line.isBlank() ? field.get("default") : value(line.strip(), field));
        }
        return accept(values);
    }

    private static String prompt(String name, JsonObject field, boolean required) {
        List<String> hints = new ArrayList<>();
        if ("boolean".equals(field.get("type"))) {
            hints.add("y/n");
        }
        List<String> choices = choices(field.containsKey("items") ? field.object("items") : field);
        if (!choices.isEmpty()) {
            hints.add((field.containsKey("items") ? "any of " : "one of ") + String.join(", ", choices));
        }
        if (field.containsKey("default")) {
            hints.add("default " + field.get("default"));
        } else if (!required) {
            hints.add("optional");
        }
        String label = requireNonNullElse(field.text("title"), name)
                + (field.containsKey("description") ? " - " + field.get("description") : "");
        return label + (hints.isEmpty() ? "" : " (" + String.join("; ", hints) + ")") + ":";
    }

    private static List<String> choices(JsonObject schema) {
        Stream<String> titled = Stream.concat(schema.objects("oneOf").stream(), schema.objects("anyOf").stream())
                .map(choice -> String.valueOf(choice.get("const")));
        return Stream.concat(schema.texts("enum").stream(), titled).toList();
    }

    private static Object value(String line, JsonObject field) {
        if (field.containsKey("items")) {
            return List.of(line.split("\\s*,\\s*", -1));
        }
        return "boolean".equals(field.get("type")) ? yesOrNo(line) : line;
    }

    /** Anything else stays text, for the server to judge. */
    private static Object yesOrNo(String line) {
        return switch (line.toLowerCase(Locale.ROOT)) {
            case "y", "yes" -> true;
            case "n", "no" -> false;
            default -> line;
        };
    }

    private static JsonObject accept(JsonObject values) {
        return action("accept").set("content", values);
    }

    private static JsonObject action(String action) {
        return new JsonObject().set("action", action);
    }
}
