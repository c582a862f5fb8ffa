package dev.tenon.processor.schema;

import static java.util.Objects.requireNonNull;

import dev.tenon.processor.model.Completer;
import dev.tenon.processor.model.Feature;
import dev.tenon.processor.model.Form;
import dev.tenon.processor.model.Invocation;
import dev.tenon.processor.model.Property;
import dev.tenon.processor.model.ScalarKind;
import dev.tenon.processor.model.ServedClass;
import dev.tenon.processor.model.ServerModel;
import dev.tenon.processor.model.ValueType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** The two JSON files of a valid server. Features are sorted by name, so that every compiler gives the same bytes. */
public final class ServerDocuments {
    private static final String DEFINITION = "definition";

    private final ServerModel server;
    private final Map<String, JsonObject> tools = new TreeMap<>();
    private final Map<String, JsonObject> prompts = new TreeMap<>();
    private final Map<String, JsonObject> resources = new TreeMap<>();
    private final Map<String, JsonObject> templates = new TreeMap<>();
    private final Map<String, Map<String, Object>> enforced = new TreeMap<>();

    public ServerDocuments(ServerModel server) {
        this.server = server;
        for (int index = 0; index < server.classes().size(); index++) {
            add(server.classes().get(index), index);
        }
        for (Feature.PromptFile file : server.promptFiles()) {
            prompts.put(
                    file.name(),
                    new JsonObject()
                            .set(DEFINITION, Listings.promptFile(file))
                            .set("template", template(file))
                            .setUnlessEmpty("completions", completions(file)));
            enforced.put("prompt " + file.name(), EnforcedRules.of(file));
        }
        enforced.values().removeIf(Map::isEmpty);
    }

    private void add(ServedClass served, int index) {
        Listings listings = new Listings(served.types());
        EnforcedRules rules = new EnforcedRules(served.types());
        for (Feature.Tool tool : served.tools()) {
            Map<String, Object> listing = listings.tool(tool);
            JsonObject headers = new JsonObject();
            tool.invocation().parameters().forEach(each -> headers.setUnlessEmpty(each.name(), each.header()));
            tools.put(
                    tool.name(),
                    entry(listing, index, tool.invocation())
                            .set("name", tool.name())
                            .set(
                                    "readOnly",
                                    listing.get("annotations") instanceof Map<?, ?> hints
                                            && Boolean.TRUE.equals(hints.get("readOnlyHint")))
                            .setUnlessEmpty("scopes", tool.scopes())
                            .setUnlessEmpty("headers", headers));
            enforced.put("tool " + tool.name(), rules.of(tool, listing));
        }
        for (Feature.Prompt prompt : served.prompts()) {
            prompts.put(
                    prompt.name(),
                    entry(listings.prompt(prompt), index, prompt.invocation())
                            .setUnlessEmpty("completions", completions(prompt)));
            enforced.put("prompt " + prompt.name(), rules.of(prompt, Map.of()));
        }
        for (Feature.Resource resource : served.resources()) {
            (resource.isTemplate() ? templates : resources)
                    .put(
                            resource.uri(),
                            entry(Listings.resource(resource), index, resource.invocation())
                                    .setUnlessEmpty("completions", completions(resource))
                                    .setUnlessEmpty("cache", cache(resource.cacheSeconds(), resource.cacheShared())));
            enforced.put("resource " + resource.uri(), rules.of(resource, Map.of()));
        }
    }

    /** All that callers rely on. Users keep it in their repositories, so a change of format needs a new number. */
    public String contract() {
        JsonObject contract = new JsonObject().set("contract", 1);
        contract.putAll(document(entry -> requireNonNull(entry.get(DEFINITION))));
        return JsonText.indented(contract.set("enforced", enforced));
    }

    /**
     * For the runtime to read: an array of how to serve each entry and, on a second line, the list of tools, which it
     * sends without parsing.
     */
    public String catalog() {
        JsonObject forms = new JsonObject();
        int handlers = server.classes().size();
        for (List<Form> group : server.formsByPackage().values()) {
            for (Form form : group) {
                forms.set(
                        form.className(),
                        new JsonObject().set("handlers", handlers).set("schema", FormSchemas.of(form)));
            }
            handlers++;
        }
        List<JsonObject> toolIndex = new ArrayList<>();
        List<Object> toolList = new ArrayList<>();
        for (JsonObject tool : tools.values()) {
            JsonObject entry = new JsonObject();
            entry.putAll(tool);
            toolList.add(requireNonNull(entry.remove(DEFINITION)));
            toolIndex.add(entry);
        }
        JsonObject index = document(entry -> entry)
                .set("tools", toolIndex)
                .setUnlessEmpty("forms", forms)
                .setUnlessEmpty("cache", cache(server.cacheSeconds(), false));
        return "[" + JsonText.compact(index) + ",\n" + JsonText.compact(toolList) + "]";
    }

    private JsonObject document(Function<JsonObject, Object> view) {
        return new JsonObject()
                .set("name", server.name())
                .set("version", server.version())
                .setUnlessEmpty("instructions", server.instructions())
                .set("tools", tools.values().stream().map(view).toList())
                .set("prompts", prompts.values().stream().map(view).toList())
                .set("resources", resources.values().stream().map(view).toList())
                .set("resourceTemplates", templates.values().stream().map(view).toList());
    }

    private static JsonObject entry(Map<String, Object> definition, int handlers, Invocation invocation) {
        return new JsonObject()
                .set(DEFINITION, definition)
                .set("handlers", handlers)
                .set("context", invocation.takesContext());
    }

    private static JsonObject cache(int seconds, boolean shared) {
        return seconds == 0 && !shared
                ? new JsonObject()
                : new JsonObject().set("ttlMs", seconds * 1000L).set("cacheScope", shared ? "public" : "private");
    }

    /** A method for this feature wins over a method for all, which wins over an enum's or boolean's own values. */
    private JsonObject completions(Feature feature) {
        JsonObject completions = new JsonObject();
        for (Property parameter :
                feature instanceof Feature.Method method ? method.invocation().parameters() : List.<Property>of()) {
            if (parameter.type().core() instanceof ValueType.Enumeration choices) {
                completions.set(parameter.name(), Map.of("values", choices.names()));
            } else if (parameter.type().core() instanceof ValueType.Scalar scalar
                    && scalar.kind() == ScalarKind.BOOLEAN) {
                completions.set(parameter.name(), Map.of("values", List.of("true", "false")));
            }
        }
        for (boolean general : List.of(true, false)) {
            for (int index = 0; index < server.classes().size(); index++) {
                for (Completer each : server.classes().get(index).completers()) {
                    if (each.isGeneral() == general
                            && each.isFor(feature)
                            && feature.argumentNames().contains(each.argument())) {
                        completions.set(
                                each.argument(),
                                new JsonObject()
                                        .set("handlers", index)
                                        .set("key", each.key())
                                        .set("context", each.invocation().takesContext()));
                    }
                }
            }
        }
        return completions;
    }

    private static List<Object> template(Feature.PromptFile file) {
        Map<String, JsonObject> arguments = new HashMap<>();
        for (Feature.PromptFile.Input input : file.inputs()) {
            JsonObject argument = new JsonObject().set("argument", input.name());
            arguments.put(
                    input.name(),
                    input.defaultText() == null ? argument : argument.set("default", input.defaultText()));
        }
        return file.parts().stream()
                .<Object>map(part -> part.isArgument() ? requireNonNull(arguments.get(part.text())) : part.text())
                .toList();
    }
}
