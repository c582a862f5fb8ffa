package dev.tenon.internal.feature;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tenon.Definition;
import dev.tenon.ResourceDefinition;
import dev.tenon.internal.source.ServedResource;
import dev.tenon.internal.source.Source;
import dev.tenon.spi.json.JsonObject;
import dev.tenon.spi.protocol.CachePolicy;
import dev.tenon.spi.protocol.ListKind;
import dev.tenon.spi.protocol.ProtocolException;
import dev.tenon.spi.protocol.ProtocolFeature;
import dev.tenon.spi.protocol.ProtocolMethod;
import dev.tenon.spi.protocol.ProtocolRequest;
import dev.tenon.spi.protocol.ProtocolResult;
import dev.tenon.spi.protocol.ProtocolVersion;
import dev.tenon.spi.protocol.ServerCapabilities;
import dev.tenon.spi.protocol.ServerInfo;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** The skills extension. It only describes skills: their files are resources, which every client can read. */
public final class SkillsFeature implements ProtocolFeature {
    private static final String EXTENSION = "io.modelcontextprotocol/skills";

    /** Hosts cut long instructions. */
    private static final int MAX_NAMED = 10;

    private final List<JsonObject> skills;
    private final Source<ServedResource> resources;
    private final CachePolicy cache;

    public SkillsFeature(List<JsonObject> skills, Source<ServedResource> resources, CachePolicy cache) {
        this.skills = skills;
        this.resources = resources;
        this.cache = cache;
    }

    /** Tells the models of other hosts where the skills are. Everyone gets the same text, so it names none that may be hidden. */
    public ServerInfo pointingToSkills(ServerInfo server) {
        if (skills.isEmpty()) {
            return server;
        }
        StringJoiner where = new StringJoiner(", ").setEmptyValue("the resources named skill://.../SKILL.md");
        if (!resources.varies() && skills.size() <= MAX_NAMED) {
            for (JsonObject skill : skills) {
                where.add(skill.requireText("uri"));
            }
        }
        String pointer = "Before a task that one of this server's skills is for, read that skill: " + where + ".";
        return new ServerInfo(
                server.name(),
                server.version(),
                server.title(),
                server.description(),
                server.websiteUrl(),
                server.icons(),
                server.instructions() == null ? pointer : server.instructions() + "\n\n" + pointer);
    }

    @Override
    public List<ProtocolMethod> methods() {
        return List.of(
                method("skills/list", this::list),
                method("skills/get", this::get),
                method("resources/directory/read", this::readDirectory));
    }

    private ProtocolMethod method(String name, Function<ProtocolRequest, JsonObject> answer) {
        ProtocolMethod.Handler handler = request -> {
            NamedRequests.requireFirstPage(request);
            return completedFuture(new ProtocolResult.CustomResult(
                    answer.apply(request).set("ttlMs", cache.ttlMillis()).set("cacheScope", "private")));
        };
        return ProtocolMethod.of(name, handler).withBlocking(resources.varies()).withSince(ProtocolVersion.V2026_07_28);
    }

    @Override
    public ServerCapabilities capabilities() {
        return new ServerCapabilities(
                Set.of(ListKind.RESOURCES), false, Map.of(EXTENSION, new JsonObject().set("directoryRead", true)));
    }

    private JsonObject list(ProtocolRequest request) {
        return new JsonObject()
                .set("skills", visibleSkills(visibleResources(request)).toList());
    }

    private JsonObject get(ProtocolRequest request) {
        String uri = request.requireText("uri");
        return new JsonObject()
                .set(
                        "skill",
                        visibleSkills(visibleResources(request))
                                .filter(skill ->
                                        decode(skill.requireText("uri")).equals(decode(uri)))
                                .findFirst()
                                .orElseThrow(() -> ProtocolException.invalidParams(
                                        "Unknown skill: " + uri + ". Give the URI of its SKILL.md.")));
    }

    private JsonObject readDirectory(ProtocolRequest request) {
        String uri = request.requireText("uri");
        List<String> directory = List.of(decode(uri).replaceFirst("/$", "").split("/", -1));
        Map<String, Definition> visible = visibleResources(request);
        Map<String, JsonObject> children = new TreeMap<>();
        visibleSkills(visible).flatMap(SkillsFeature::fileUris).forEach(file -> {
            List<String> names = List.of(decode(file).split("/", -1));
            int depth = directory.size();
            if (names.size() > depth && depth > 2 && names.subList(0, depth).equals(directory)) {
                String child = String.join("/", List.of(file.split("/", -1)).subList(0, depth + 1));
                JsonObject entry = new JsonObject()
                        .set("uri", child)
                        .set("name", names.get(depth))
                        .set("mimeType", "inode/directory");
                if (visible.get(child) instanceof ResourceDefinition resource && child.equals(file)) {
                    entry.set("mimeType", resource.mimeType()).set("size", resource.size());
                }
                children.put(child, entry);
            }
        });
        if (children.isEmpty()) {
            throw ProtocolException.invalidParams("Not a directory of a skill: " + uri);
        }
        return new JsonObject().set("resources", List.copyOf(children.values()));
    }

    private Map<String, Definition> visibleResources(ProtocolRequest request) {
        Map<String, Definition> byUri = new HashMap<>();
        resources.list(request.caller()).forEach(resource -> byUri.put(resource.key(), resource.definition()));
        return byUri;
    }

    /** An entry names every file, so a skill with one that is hidden is not shown. */
    private Stream<JsonObject> visibleSkills(Map<String, Definition> visible) {
        return skills.stream().filter(skill -> fileUris(skill).allMatch(visible::containsKey));
    }

    private static Stream<String> fileUris(JsonObject skill) {
        return skill.objects("resources").stream().map(file -> file.requireText("uri"));
    }

    /** Clients differ in which characters they escape. */
    private static String decode(String uri) {
        try {
            return URLDecoder.decode(uri.replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException malformed) {
            throw ProtocolException.invalidParams("params.uri has a malformed escape");
        }
    }
}
