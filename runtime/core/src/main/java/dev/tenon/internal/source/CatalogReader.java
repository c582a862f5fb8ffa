package dev.tenon.internal.source;

import static java.util.Objects.requireNonNull;

import dev.tenon.Definition;
import dev.tenon.Naming;
import dev.tenon.PromptDefinition;
import dev.tenon.ResourceDefinition;
import dev.tenon.ResourceTemplateDefinition;
import dev.tenon.ToolDefinition;
import dev.tenon.ToolHints;
import dev.tenon.spi.handler.ContentReader;
import dev.tenon.spi.handler.Handlers;
import dev.tenon.spi.json.Json;
import dev.tenon.spi.json.JsonObject;
import dev.tenon.spi.protocol.CachePolicy;
import dev.tenon.spi.protocol.ServerInfo;
import dev.tenon.spi.protocol.TaskUse;
import dev.tenon.spi.text.Spelling;
import dev.tenon.spi.uri.UriTemplate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads the JSON that the processor wrote into a {@link Catalog}. Its definitions are as the newest revision lists them. */
public final class CatalogReader {
    private static final String ANY_OBJECT = "{\"type\":\"object\"}";

    private final String[] schemas;
    private final List<Handlers> handlers;
    private final List<ToolChange> changes;
    private final boolean hasOwnMapper;

    /** With a mapper of the application's own, which may write a class in any way, output schemas promise only an object. */
    public CatalogReader(String schemas, List<Handlers> handlers, List<ToolChange> changes, boolean hasOwnMapper) {
        this.schemas = schemas.split("\n", -1);
        this.handlers = List.copyOf(handlers);
        this.changes = changes;
        this.hasOwnMapper = hasOwnMapper;
    }

    public Catalog read(String index) {
        JsonObject json = JsonObject.from(Json.parse(index));
        CallLimits limits = CallLimits.DEFAULTS.overriddenBy(json);
        List<ServedTool> tools = new ArrayList<>();
        for (JsonObject entry : json.objects("tools")) {
            tools.add(tool(entry, limits.overriddenBy(entry)));
        }
        requireChangedToolsExist(tools);
        List<ServedPrompt> prompts = new ArrayList<>();
        for (JsonObject entry : json.objects("prompts")) {
            prompts.add(prompt(entry, limits));
        }
        List<ServedResource> resources = new ArrayList<>();
        for (String kind : List.of("resources", "resourceTemplates")) {
            for (JsonObject entry : json.objects(kind)) {
                resources.add(resource(entry, limits));
            }
        }
        if (json.containsKey("files")) {
            resources.addAll(EmbeddedResource.readAll(json, tools, handlers.get(handlers.size() - 1), cache(json)));
        }
        Map<String, ServedForm> forms = new HashMap<>();
        for (String name : json.object("forms").keySet()) {
            JsonObject form = json.object("forms").object(name);
            forms.put(name, new ServedForm(form.object("schema"), handlers(form, "handlers")));
        }
        Map<String, List<String>> constructors = new HashMap<>();
        for (String signature : json.object("constructors").keySet()) {
            constructors.put(signature, json.object("constructors").texts(signature));
        }
        ServerInfo info = new ServerInfo(
                json.requireText("name"),
                json.requireText("version"),
                json.text("title"),
                json.text("description"),
                json.text("websiteUrl"),
                ContentReader.icons(json),
                json.text("instructions"));
        return new Catalog(
                info,
                tools,
                prompts,
                resources,
                json.text("promptTool"),
                json.containsKey("skills") ? json.objects("skills") : null,
                json.texts("folders"),
                forms,
                handlers,
                json.texts("ignoredArguments"),
                Naming.AS_WRITTEN.name().equals(json.text("naming")) ? Naming.AS_WRITTEN : Naming.SNAKE_CASE,
                constructors,
                json.isTrue("usesJackson"),
                cache(json));
    }

    private ServedTool tool(JsonObject entry, CallLimits limits) {
        JsonObject json = entry.object("definition");
        JsonObject hints = json.object("annotations");
        String outputSchema = null;
        if (json.containsKey("outputSchema")) {
            outputSchema = hasOwnMapper ? ANY_OBJECT : schemas[index(json, "outputSchema")];
        }
        ToolDefinition definition = new ToolDefinition(
                json.requireText("name"),
                json.text("title"),
                json.text("description"),
                ContentReader.icons(json),
                json.object("_meta"),
                entry.texts("scopes"),
                schemas[index(json, "inputSchema")],
                outputSchema,
                new ToolHints(
                        (Boolean) hints.get("readOnlyHint"),
                        (Boolean) hints.get("destructiveHint"),
                        (Boolean) hints.get("idempotentHint"),
                        (Boolean) hints.get("openWorldHint")));
        for (ToolChange change : changes) {
            if (change.tool().equals(definition.name())) {
                definition = change.applyTo(definition);
            }
        }
        Map<String, String> headers = new LinkedHashMap<>();
        for (String argument : entry.object("headers").keySet()) {
            headers.put(argument, entry.object("headers").requireText(argument));
        }
        // The tool that offers the prompts has no method.
        Handlers method = entry.containsKey("handlers") ? handlers(entry, "handlers") : new Handlers() {};
        TaskUse task = entry.containsKey("task") ? TaskUse.valueOf(entry.requireText("task")) : TaskUse.NEVER;
        return new ServedTool(
                definition,
                method,
                limits,
                task,
                entry.isTrue("foreign"),
                entry.texts("arguments"),
                headers,
                entry.isTrue("viewOnly"));
    }

    private void requireChangedToolsExist(List<ServedTool> tools) {
        for (ToolChange change : changes) {
            List<String> names = tools.stream().map(ServedTool::key).toList();
            if (!names.contains(change.tool())) {
                throw new IllegalArgumentException("configureTool names " + change.tool()
                        + ", but there is no such tool." + Spelling.suggestion(change.tool(), names));
            }
        }
    }

    private ServedPrompt prompt(JsonObject entry, CallLimits limits) {
        JsonObject json = entry.object("definition");
        List<PromptDefinition.PromptArgument> arguments = new ArrayList<>();
        for (JsonObject argument : json.objects("arguments")) {
            arguments.add(new PromptDefinition.PromptArgument(
                    argument.requireText("name"),
                    argument.text("title"),
                    argument.text("description"),
                    argument.isTrue("required")));
        }
        return new ServedPrompt(
                new PromptDefinition(
                        json.requireText("name"),
                        json.text("title"),
                        json.text("description"),
                        ContentReader.icons(json),
                        json.object("_meta"),
                        entry.texts("scopes"),
                        arguments),
                entry.get("template") instanceof List<?> parts
                        ? new MarkdownPrompt(arguments, parts)
                        : handlers(entry, "handlers"),
                limits,
                entry.isTrue("foreign"),
                completions(entry));
    }

    private ServedResource resource(JsonObject entry, CallLimits limits) {
        JsonObject json = entry.object("definition");
        String template = json.text("uriTemplate");
        String key = template != null ? template : json.requireText("uri");
        Number size = json.number("size");
        Definition definition = template != null
                ? new ResourceTemplateDefinition(
                        key,
                        json.requireText("name"),
                        json.text("title"),
                        json.text("description"),
                        ContentReader.icons(json),
                        json.object("_meta"),
                        entry.texts("scopes"),
                        json.text("mimeType"),
                        ContentReader.annotations(json))
                : new ResourceDefinition(
                        key,
                        json.requireText("name"),
                        json.text("title"),
                        json.text("description"),
                        ContentReader.icons(json),
                        json.object("_meta"),
                        entry.texts("scopes"),
                        json.text("mimeType"),
                        size == null ? null : size.longValue(),
                        ContentReader.annotations(json));
        return new ServedResource(
                key,
                UriTemplate.parse(key),
                definition,
                List.of(definition),
                handlers(entry, "handlers"),
                limits,
                entry.isTrue("foreign"),
                false,
                cache(entry),
                completions(entry),
                entry.containsKey("lister") ? handlers(entry, "lister") : null);
    }

    private Map<String, CompletionSource> completions(JsonObject entry) {
        Map<String, CompletionSource> completions = new HashMap<>();
        for (String argument : entry.object("completions").keySet()) {
            JsonObject source = entry.object("completions").object(argument);
            completions.put(
                    argument,
                    source.containsKey("values")
                            ? new CompletionSource.FixedValues(source.texts("values"))
                            : new CompletionSource.CompletionMethod(
                                    handlers(source, "handlers"), source.requireText("key"), source.texts("scopes")));
        }
        return completions;
    }

    private static CachePolicy cache(JsonObject owner) {
        JsonObject cache = owner.object("cache");
        Number ttl = cache.number("ttlMs");
        return ttl == null
                ? CachePolicy.NONE
                : new CachePolicy(ttl.longValue(), "public".equals(cache.text("cacheScope")));
    }

    private Handlers handlers(JsonObject entry, String name) {
        return handlers.get(index(entry, name));
    }

    private static int index(JsonObject entry, String name) {
        return requireNonNull(entry.number(name), name).intValue();
    }
}
