package dev.tenon.processor.schema;

import static java.util.Objects.requireNonNull;

import dev.tenon.processor.model.Feature;
import dev.tenon.processor.model.Invocation;
import dev.tenon.processor.model.ServedClass;
import dev.tenon.processor.model.ServerModel;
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

    public ServerDocuments(ServerModel server) {
        this.server = server;
        for (int index = 0; index < server.classes().size(); index++) {
            ServedClass served = server.classes().get(index);
            Listings listings = new Listings(served.types());
            for (Feature.Tool tool : served.tools()) {
                tools.put(tool.name(), entry(listings.tool(tool), index, tool.invocation()));
            }
            for (Feature.Prompt prompt : served.prompts()) {
                prompts.put(prompt.name(), entry(listings.prompt(prompt), index, prompt.invocation()));
            }
            for (Feature.Resource resource : served.resources()) {
                (resource.isTemplate() ? templates : resources)
                        .put(resource.uri(), entry(Listings.resource(resource), index, resource.invocation()));
            }
        }
        for (Feature.PromptFile file : server.promptFiles()) {
            prompts.put(
                    file.name(),
                    new JsonObject().set(DEFINITION, Listings.promptFile(file)).set("template", template(file)));
        }
    }

    /** All that clients can see, for people and tools to read. */
    public String contract() {
        return JsonText.indented(document(entry -> requireNonNull(entry.get(DEFINITION))));
    }

    /** The contract, and how to serve each entry, for the runtime to read. */
    public String catalog() {
        return JsonText.compact(document(entry -> entry));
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
