package dev.tenon.cli.internal;

import dev.tenon.spi.json.Json;
import dev.tenon.spi.json.JsonObject;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Lays a server's lists out for a person: each definition, the first paragraph of its description, and its arguments. */
final class Listing {
    private static final int WIDTH = 100;
    private static final String INDENT = "      ";

    private record Argument(
            String name,
            String type,
            boolean required,
            @Nullable Object description) {
        String label() {
            return name + (required ? "" : "?") + (type.isEmpty() ? "" : ": " + type);
        }
    }

    private final PrintStream out;

    Listing(PrintStream out) {
        this.out = out;
    }

    /** Takes what {@code list --json} prints. */
    void print(JsonObject server) {
        out.println(server.text("name") + " " + server.text("version"));
        wrap("", server.text("instructions"));
        List<JsonObject> resources = new ArrayList<>(server.objects("resources"));
        resources.addAll(server.objects("resourceTemplates"));
        Set<String> ofSkills = server.objects("skills").stream()
                .flatMap(skill -> skill.objects("resources").stream())
                .map(file -> file.requireText("uri"))
                .collect(Collectors.toCollection(HashSet::new));
        resources.removeIf(resource -> ofSkills.contains(resource.text("uri")));
        int bytes = server.objects("tools").stream()
                .filter(tool -> !isViewOnly(tool))
                .mapToInt(Listing::contextBytes)
                .sum();
        section("Tools  (" + bytes + " bytes of the model's context)", server.objects("tools"));
        section("Resources", resources);
        section("Prompts", server.objects("prompts"));
        section("Skills", server.objects("skills"), this::skill);
    }

    private void section(String heading, List<JsonObject> definitions) {
        section(heading, definitions, this::definition);
    }

    private void section(String heading, List<JsonObject> definitions, Consumer<JsonObject> print) {
        if (!definitions.isEmpty()) {
            out.println();
            out.println(heading);
            definitions.forEach(print);
        }
    }

    private void skill(JsonObject skill) {
        int files = skill.objects("resources").size();
        out.println("  " + skill.text("uri") + "  (" + files + (files == 1 ? " file)" : " files)"));
        wrap(INDENT, skill.object("frontmatter").get("description"));
    }

    private void definition(JsonObject definition) {
        Object note = definition.containsKey("inputSchema")
                ? (definition.object("annotations").isTrue("readOnlyHint") ? "read-only, " : "")
                        + (isViewOnly(definition) ? "view-only" : contextBytes(definition) + " bytes")
                : definition.get("mimeType");
        Object key = definition.getOrDefault("uri", definition.getOrDefault("uriTemplate", definition.get("name")));
        out.println("  " + key + (note == null ? "" : "  (" + note + ")"));
        wrap(INDENT, definition.get("description"));
        List<Argument> arguments = arguments(definition);
        int column = arguments.stream()
                .mapToInt(argument -> argument.label().length())
                .max()
                .orElse(0);
        for (Argument argument : arguments) {
            String label = INDENT + "  " + argument.label();
            if (argument.description() == null) {
                out.println(label);
            } else {
                wrap(label + " ".repeat(column - argument.label().length() + 2), argument.description());
            }
        }
    }

    private static boolean isViewOnly(JsonObject tool) {
        return tool.object("_meta").object("ui").get("visibility") instanceof List<?> seenBy
                && !seenBy.contains("model");
    }

    /** Hosts give the model a tool's name, description and input schema. */
    private static int contextBytes(JsonObject tool) {
        return Json.write(new JsonObject()
                        .set("name", tool.get("name"))
                        .set("description", tool.get("description"))
                        .set("inputSchema", tool.get("inputSchema")))
                .length;
    }

    private static List<Argument> arguments(JsonObject definition) {
        List<Argument> arguments = new ArrayList<>();
        JsonObject schema = definition.object("inputSchema");
        List<?> required = Json.items(schema.get("required"));
        schema.object("properties")
                .forEach((name, property) -> arguments.add(new Argument(
                        name,
                        type(JsonObject.from(property)),
                        required.contains(name),
                        JsonObject.from(property).get("description"))));
        for (JsonObject argument : definition.objects("arguments")) {
            boolean needed = argument.isTrue("required");
            arguments.add(new Argument(argument.requireText("name"), "", needed, argument.get("description")));
        }
        return arguments;
    }

    private static String type(JsonObject schema) {
        if (schema.get("enum") instanceof List<?> choices) {
            String all = choices.stream().map(String::valueOf).collect(Collectors.joining("|"));
            return all.length() <= WIDTH / 3 ? all : "one of " + choices.size();
        }
        if (schema.containsKey("items")) {
            return "[" + type(schema.object("items")) + "]";
        }
        if (schema.get("type") instanceof String type) {
            return type;
        }
        // A long, or an item that may be null, is named by its first form.
        return schema.get("anyOf") instanceof List<?> forms ? type(JsonObject.from(forms.get(0))) : "JSON";
    }

    /** Prints a first paragraph after the lead, with further lines aligned under its start. */
    private void wrap(String lead, @Nullable Object description) {
        if (!(description instanceof String text) || text.isBlank()) {
            return;
        }
        StringBuilder line = new StringBuilder(lead);
        for (String word : text.strip().split("\\R\\s*\\R", 2)[0].split("\\s+", -1)) {
            if (line.length() > lead.length() && line.length() + word.length() > WIDTH) {
                out.println(line.toString().stripTrailing());
                line = new StringBuilder(" ".repeat(lead.length()));
            }
            line.append(word).append(' ');
        }
        out.println(line.toString().stripTrailing());
    }
}
