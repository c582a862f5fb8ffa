package dev.tenon.processor.schema;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tenon.Naming;
import dev.tenon.processor.model.CallBounds;
import dev.tenon.processor.model.Feature;
import dev.tenon.processor.model.Form;
import dev.tenon.processor.model.ServedClass;
import dev.tenon.processor.model.ServerModel;
import dev.tenon.processor.report.Report;
import dev.tenon.processor.report.Rule;
import dev.tenon.spi.json.JsonObject;
import dev.tenon.spi.protocol.TaskUse;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The contract and the catalog of a valid server. Features are sorted by name, so that every compiler gives the same bytes. */
public final class ServerDocuments {
    private static final String DEFINITION = "definition";
    private static final String VIEW_ONLY = "viewOnly";

    private static final List<String> SCHEMAS = List.of("inputSchema", "outputSchema");

    private final ServerModel server;
    private final Report report;
    private final Map<String, JsonObject> tools = new TreeMap<>();
    private final Map<String, JsonObject> prompts = new TreeMap<>();
    private final Map<String, JsonObject> resources = new TreeMap<>();
    private final Map<String, JsonObject> templates = new TreeMap<>();
    private final Map<String, Map<String, Object>> enforced = new TreeMap<>();

    /** Writes every schema, and reports each that is too large. */
    public ServerDocuments(ServerModel server, Report report) {
        this.server = server;
        this.report = report;
        for (int index = 0; index < server.classes().size(); index++) {
            add(server.classes().get(index), index);
        }
        for (Feature.PromptFile file : server.files().prompts()) {
            prompts.put(
                    file.name(),
                    new JsonObject()
                            .set(DEFINITION, Listings.promptFile(file))
                            .set("template", template(file))
                            .setUnlessEmpty("scopes", file.scopes())
                            .setUnlessEmpty("completions", Completions.of(file, server)));
            enforced.put("prompt " + file.name(), withCompletionScopes(EnforcedRules.of(file), file));
        }
        String promptTool = server.files().promptTool();
        if (!promptTool.isEmpty()) {
            tools.put(
                    promptTool,
                    new JsonObject()
                            .set(DEFINITION, FileEntries.promptTool(promptTool))
                            .set("arguments", List.of("name", "arguments")));
        }
        enforced.values().removeIf(Map::isEmpty);
    }

    private void add(ServedClass served, int index) {
        Recursion recursion = new Recursion(served.types());
        Listings listings = new Listings(served.types(), recursion);
        EnforcedRules rules = new EnforcedRules(served.types(), recursion);
        forEachThatFits(served.tools(), tool -> {
            JsonObject listing = FileEntries.withView(listings.tool(tool), tool, server.files());
            JsonObject headers = new JsonObject();
            tool.invocation().parameters().forEach(each -> headers.setUnlessEmpty(each.name(), each.header()));
            tools.put(
                    tool.name(),
                    entry(tool, listing, index)
                            .set(VIEW_ONLY, tool.view().viewOnly() ? true : null)
                            .setUnlessEmpty("arguments", tool.argumentNames())
                            .setUnlessEmpty("scopes", tool.scopes())
                            .setAll(bounds(tool.bounds()))
                            .set(
                                    "task",
                                    tool.task() == TaskUse.NEVER
                                            ? null
                                            : tool.task().name())
                            .setUnlessEmpty("headers", headers));
            enforced.put("tool " + tool.name(), rules.of(tool, listing));
        });
        forEachThatFits(served.prompts(), prompt -> {
            prompts.put(
                    prompt.name(),
                    entry(prompt, listings.prompt(prompt), index)
                            .setUnlessEmpty("scopes", prompt.scopes())
                            .setUnlessEmpty("completions", Completions.of(prompt, server)));
            enforced.put("prompt " + prompt.name(), withCompletionScopes(rules.of(prompt, Map.of()), prompt));
        });
        forEachThatFits(served.resources(), resource -> {
            (resource.isTemplate() ? templates : resources)
                    .put(
                            resource.uri(),
                            entry(resource, Listings.resource(resource), index)
                                    .setUnlessEmpty("scopes", resource.scopes())
                                    .set("lister", listerOf(resource))
                                    .setUnlessEmpty("completions", Completions.of(resource, server))
                                    .setUnlessEmpty("cache", cache(resource.cacheSeconds(), resource.cacheShared())));
            enforced.put("resource " + resource.uri(), withCompletionScopes(rules.of(resource, Map.of()), resource));
        });
    }

    private JsonObject withCompletionScopes(JsonObject rules, Feature feature) {
        return rules.setUnlessEmpty("completionScopes", Completions.scopesOf(feature, server));
    }

    /** The index of the handlers that list a template's resources, if any do. */
    private @Nullable Integer listerOf(Feature.Resource resource) {
        for (int index = 0; index < server.classes().size(); index++) {
            if (server.classes().get(index).listers().stream()
                    .anyMatch(lister -> lister.template().equals(resource.uri()))) {
                return index;
            }
        }
        return null;
    }

    private <F extends Feature> void forEachThatFits(List<F> features, Consumer<F> write) {
        for (F feature : features) {
            try {
                write.accept(feature);
            } catch (SchemaTooLarge e) {
                report.add(
                        Rule.UNSUPPORTED_TYPE,
                        feature.site(),
                        "A schema of " + feature.name() + " " + e.getMessage() + ". Use flatter types.");
            }
        }
    }

    /** The size of a tool's input schema as it is sent, or 0 if its schemas were too large to write. */
    public int inputSchemaBytes(Feature.Tool tool) {
        JsonObject entry = tools.get(tool.name());
        return entry != null && entry.get(DEFINITION) instanceof JsonObject listing
                ? JsonText.compact(requireNonNull(listing.get("inputSchema"))).getBytes(UTF_8).length
                : 0;
    }

    /** All that callers rely on. Users keep it in their repositories, so a change of format needs a new number. */
    public String contract() {
        JsonObject contract = new JsonObject().set("contract", 1);
        contract.putAll(document(entry -> requireNonNull(entry.get(DEFINITION))));
        // A view ships with its server, so no caller relies on the tools that only views call.
        return JsonText.indented(contract.set("tools", toolDefinitions(false))
                .setUnlessEmpty("viewOnlyTools", toolDefinitions(true))
                .setUnlessEmpty("views", FileEntries.views(server.files()))
                .set("enforced", enforced));
    }

    private List<JsonObject> toolDefinitions(boolean viewOnly) {
        return tools.values().stream()
                .filter(tool -> tool.isTrue(VIEW_ONLY) == viewOnly)
                .map(tool -> tool.object(DEFINITION))
                .toList();
    }

    /** The tools' schemas, one to a line. The runtime sends them without parsing them. */
    public String schemas() {
        return tools.values().stream()
                .map(tool -> tool.object(DEFINITION))
                .flatMap(listing -> SCHEMAS.stream()
                        .filter(listing::containsKey)
                        .map(name -> JsonText.compact(requireNonNull(listing.get(name)))))
                .collect(Collectors.joining("\n"));
    }

    /** The rest of the catalog: each definition and how to serve it. A schema stands there as its line in {@link #schemas}. */
    public String index() {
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
        int line = 0;
        for (JsonObject tool : tools.values()) {
            JsonObject definition = new JsonObject().setAll(tool.object(DEFINITION));
            for (String schema : SCHEMAS) {
                if (definition.containsKey(schema)) {
                    definition.set(schema, line++);
                }
            }
            toolIndex.add(new JsonObject().setAll(tool).set(DEFINITION, definition));
        }
        Map<String, List<String>> constructors = new TreeMap<>();
        server.typeTables().forEach(table -> constructors.putAll(table.constructors()));
        JsonObject index = document(entry -> entry)
                .set("tools", toolIndex)
                .setAll(bounds(server.bounds()))
                .setUnlessEmpty("forms", forms)
                .setUnlessEmpty("promptTool", server.files().promptTool())
                .setUnlessEmpty("folders", server.files().folders())
                .setUnlessEmpty("files", FileEntries.embedded(server.files()))
                .setUnlessEmpty("ignoredArguments", server.ignoredArguments())
                .setUnlessEmpty(
                        "naming",
                        server.naming() == Naming.AS_WRITTEN ? server.naming().name() : "")
                .setUnlessEmpty("constructors", constructors)
                .setUnlessEmpty("cache", cache(server.cacheSeconds(), false));
        if (server.typeTables().stream().anyMatch(table -> !table.databound().isEmpty())) {
            index.set("usesJackson", true);
        }
        return JsonText.compact(index);
    }

    private JsonObject document(Function<JsonObject, Object> view) {
        return new JsonObject()
                .set("name", server.name())
                .set("version", server.version())
                .setAll(server.presentation())
                .setUnlessEmpty("instructions", server.instructions())
                .set("tools", tools.values().stream().map(view).toList())
                .set("prompts", prompts.values().stream().map(view).toList())
                .set("resources", resources.values().stream().map(view).toList())
                .set("resourceTemplates", templates.values().stream().map(view).toList())
                .set("skills", server.files().hasSkillFolder() ? FileEntries.skills(server.files()) : null);
    }

    private static JsonObject entry(Feature.Method feature, Map<String, Object> definition, int handlers) {
        return new JsonObject()
                .set(DEFINITION, definition)
                .set("handlers", handlers)
                .set("foreign", feature.invocation().dialect().isForeign() ? true : null);
    }

    private static JsonObject bounds(CallBounds bounds) {
        return new JsonObject()
                .set("timeoutSeconds", bounds.timeoutSeconds())
                .set("maxResultBytes", bounds.maxResultBytes())
                .set("interruptible", bounds.interruptible() ? true : null);
    }

    private static JsonObject cache(int seconds, boolean shared) {
        return seconds == 0 && !shared
                ? new JsonObject()
                : new JsonObject().set("ttlMs", seconds * 1000L).set("cacheScope", shared ? "public" : "private");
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
