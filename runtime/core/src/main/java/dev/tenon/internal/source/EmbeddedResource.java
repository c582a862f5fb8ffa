package dev.tenon.internal.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tenon.Annotations;
import dev.tenon.Definition;
import dev.tenon.ResourceContents;
import dev.tenon.ResourceDefinition;
import dev.tenon.ResourceResult;
import dev.tenon.spi.handler.Call;
import dev.tenon.spi.handler.Handlers;
import dev.tenon.spi.json.JsonObject;
import dev.tenon.spi.protocol.CachePolicy;
import dev.tenon.spi.uri.UriTemplate;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionStage;

/** Serves a file that the processor compiled into the server, byte for byte. */
final class EmbeddedResource extends Handlers {
    /** The processor has held the file to its own limit, which Base64 may pass. */
    private static final CallLimits NO_LIMITS = new CallLimits(null, Long.MAX_VALUE, false);

    private final Handlers files;
    private final JsonObject entry;

    private EmbeddedResource(Handlers files, JsonObject entry) {
        this.files = files;
        this.entry = entry;
    }

    /**
     * Reads the catalog's {@code files}. Hiding a skill hides all of its own, whether a rule goes by its name or by its
     * URI. A view is for those who can see its tool, and needs that tool's scopes.
     */
    static List<ServedResource> readAll(JsonObject catalog, List<ServedTool> tools, Handlers files, CachePolicy cache) {
        List<JsonObject> entries = catalog.objects("files");
        Map<String, JsonObject> byUri = new HashMap<>();
        entries.forEach(entry -> byUri.put(entry.requireText("uri"), entry));
        Map<String, List<Definition>> judgedAs = new HashMap<>();
        for (JsonObject skill : catalog.objects("skills")) {
            JsonObject manifest = requireNonNull(byUri.get(skill.requireText("uri")));
            String name = manifest.requireText("name");
            for (JsonObject file : skill.objects("resources")) {
                JsonObject entry = requireNonNull(byUri.get(file.requireText("uri")));
                judgedAs.computeIfAbsent(file.requireText("uri"), any -> new ArrayList<>())
                        .addAll(List.of(definition(manifest, name, List.of()), definition(entry, name, List.of())));
            }
        }
        List<ServedResource> resources = new ArrayList<>();
        for (JsonObject entry : entries) {
            List<String> scopes = List.of();
            for (ServedTool tool : tools) {
                if (tool.key().equals(entry.text("tool"))) {
                    scopes = tool.definition().scopes();
                    judgedAs.put(entry.requireText("uri"), tool.judgedAs());
                }
            }
            ResourceDefinition definition = definition(entry, entry.requireText("name"), scopes);
            resources.add(new ServedResource(
                    definition.uri(),
                    UriTemplate.parse(definition.uri()),
                    definition,
                    judgedAs.getOrDefault(definition.uri(), List.of(definition)),
                    new EmbeddedResource(files, entry),
                    NO_LIMITS,
                    false,
                    entry.containsKey("tool"),
                    cache,
                    Map.of(),
                    null));
        }
        return resources;
    }

    private static ResourceDefinition definition(JsonObject entry, String name, List<String> scopes) {
        return new ResourceDefinition(
                entry.requireText("uri"),
                name,
                null,
                entry.text("description"),
                List.of(),
                entry.object("_meta"),
                scopes,
                entry.text("mimeType"),
                requireNonNull(entry.number("size")).longValue(),
                Annotations.NONE);
    }

    @Override
    public CompletionStage<ResourceResult> readResource(String uri, Call call) {
        String base64 =
                files.embeddedFile(requireNonNull(entry.number("contents")).intValue());
        String mimeType = entry.requireText("mimeType");
        return completedFuture(ResourceResult.of(
                entry.isTrue("binary")
                        ? new ResourceContents.Binary(uri, mimeType, base64)
                        : new ResourceContents.Text(
                                uri,
                                mimeType,
                                new String(Base64.getDecoder().decode(base64), UTF_8),
                                entry.object("_meta"))));
    }
}
