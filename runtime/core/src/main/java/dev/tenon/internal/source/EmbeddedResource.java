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
    private final int index;
    private final JsonObject entry;

    private EmbeddedResource(Handlers files, int index, JsonObject entry) {
        this.files = files;
        this.index = index;
        this.entry = entry;
    }

    /** Reads the catalog's {@code files}. Hiding a skill hides them all, whether a rule goes by its name or by its URI. */
    static List<ServedResource> readAll(JsonObject catalog, Handlers files, CachePolicy cache) {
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
                        .addAll(List.of(definition(manifest, name), definition(entry, name)));
            }
        }
        List<ServedResource> resources = new ArrayList<>();
        for (JsonObject entry : entries) {
            ResourceDefinition definition = definition(entry, entry.requireText("name"));
            resources.add(new ServedResource(
                    definition.uri(),
                    UriTemplate.parse(definition.uri()),
                    definition,
                    judgedAs.getOrDefault(definition.uri(), List.of(definition)),
                    new EmbeddedResource(files, resources.size(), entry),
                    NO_LIMITS,
                    false,
                    cache,
                    Map.of(),
                    null));
        }
        return resources;
    }

    private static ResourceDefinition definition(JsonObject entry, String name) {
        return new ResourceDefinition(
                entry.requireText("uri"),
                name,
                null,
                entry.text("description"),
                List.of(),
                Map.of(),
                List.of(),
                entry.text("mimeType"),
                requireNonNull(entry.number("size")).longValue(),
                Annotations.NONE);
    }

    @Override
    public CompletionStage<ResourceResult> readResource(String uri, Call call) {
        String base64 = files.embeddedFile(index);
        String mimeType = entry.requireText("mimeType");
        return completedFuture(ResourceResult.of(
                entry.isTrue("binary")
                        ? new ResourceContents.Binary(uri, mimeType, base64)
                        : ResourceContents.text(
                                uri, mimeType, new String(Base64.getDecoder().decode(base64), UTF_8))));
    }
}
