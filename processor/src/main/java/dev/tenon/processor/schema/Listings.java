package dev.tenon.processor.schema;

import dev.tenon.processor.model.Direction;
import dev.tenon.processor.model.Feature;
import dev.tenon.processor.model.Property;
import dev.tenon.processor.model.Result;
import dev.tenon.processor.model.TypeTable;
import dev.tenon.processor.model.ValueType;
import dev.tenon.spi.json.JsonObject;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Writes each feature as the protocol lists it. */
final class Listings {
    private final TypeTable table;
    private final Recursion recursion;

    Listings(TypeTable table, Recursion recursion) {
        this.table = table;
        this.recursion = recursion;
    }

    JsonObject tool(Feature.Tool tool) {
        JsonObject listing = heading(tool)
                .set(
                        "inputSchema",
                        new SchemaWriter(table, recursion, Direction.INPUT)
                                .root(tool.invocation().parameters()));
        outputProperties(tool, table)
                .ifPresent(properties -> listing.set(
                        "outputSchema", new SchemaWriter(table, recursion, Direction.OUTPUT).root(properties)));
        return listing.setUnlessEmpty("annotations", tool.hints());
    }

    static Optional<List<Property>> outputProperties(Feature.Method feature, TypeTable table) {
        Result result = feature.invocation().result();
        Optional<List<Property>> properties = switch (result.shape()) {
            case OBJECT ->
                Optional.of(
                        table.struct((ValueType.Reference) result.requireData().json())
                                .properties());
            case OTHER_JSON ->
                Optional.of(List.of(Property.of("result", result.javaType(), result.requireData(), feature.site())));
            default -> Optional.empty();
        };
        return feature.invocation().maySucceedWithNothing()
                ? properties.map(all -> all.stream().map(Property::optional).toList())
                : properties;
    }

    JsonObject prompt(Feature.Prompt prompt) {
        List<JsonObject> arguments = new ArrayList<>();
        for (Property parameter : prompt.invocation().parameters()) {
            // A prompt's arguments have no schema, so an enum's choices too must go in the description.
            String text = parameter.type().core() instanceof ValueType.Enumeration choices
                    ? (parameter.description() + " [" + String.join(", ", choices.names()) + "]").strip()
                    : parameter.description();
            Object defaultValue = parameter.defaultText() == null ? null : Defaults.of(parameter, table);
            arguments.add(argument(
                            parameter.name(),
                            Descriptions.forPerson(text, parameter.type(), defaultValue),
                            parameter.isRequired())
                    .setUnlessEmpty("title", parameter.title()));
        }
        return heading(prompt).set("arguments", requiredFirst(arguments));
    }

    static JsonObject promptFile(Feature.PromptFile file) {
        return heading(file)
                .set(
                        "arguments",
                        requiredFirst(file.inputs().stream()
                                .map(input -> argument(input.name(), input.description(), input.defaultText() == null))
                                .toList()));
    }

    /** Claude Code gives the user's words to the arguments in order, so an optional one must not take a required one's. */
    private static List<JsonObject> requiredFirst(List<JsonObject> arguments) {
        return arguments.stream()
                .sorted(Comparator.comparing(argument -> !argument.isTrue("required")))
                .toList();
    }

    static JsonObject resource(Feature.Resource resource) {
        JsonObject listing = new JsonObject().set(resource.isTemplate() ? "uriTemplate" : "uri", resource.uri());
        listing.putAll(heading(resource));
        return listing.setUnlessEmpty("mimeType", resource.mimeType());
    }

    private static JsonObject heading(Feature feature) {
        return new JsonObject()
                .set("name", feature.name())
                .setUnlessEmpty("title", feature.title())
                .set("description", feature.description())
                .setAll(feature.presentation());
    }

    private static JsonObject argument(String name, String description, boolean required) {
        return new JsonObject()
                .set("name", name)
                .setUnlessEmpty("description", description)
                .set("required", required);
    }
}
