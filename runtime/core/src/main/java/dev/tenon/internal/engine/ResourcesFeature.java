package dev.tenon.internal.engine;

import dev.tenon.ResourceContents;
import dev.tenon.internal.catalog.Catalog;
import dev.tenon.internal.catalog.Offer;
import dev.tenon.internal.change.Topic;
import dev.tenon.internal.json.Trees;
import dev.tenon.internal.mapper.Blocks;
import dev.tenon.internal.uri.UriTemplate;
import dev.tenon.spi.handler.Call;
import io.modelcontextprotocol.modern.McpException;
import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.server.McpAsyncResponse;
import io.modelcontextprotocol.modern.server.McpFeature;
import io.modelcontextprotocol.modern.server.McpRequestContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** Lists resources and templates, and reads the most specific one that matches a URI. */
final class ResourcesFeature implements McpFeature {
    static final String READ = "resources/read";

    private static final String LIST = "resources/list";
    private static final String LIST_TEMPLATES = "resources/templates/list";

    private record Route(UriTemplate template, Offer resource) {}

    private final Catalog catalog;
    private final Parts parts;
    private @Nullable List<Route> routes;

    ResourcesFeature(Parts parts) {
        this.catalog = parts.catalog();
        this.parts = parts;
    }

    @Override
    public Set<String> methods() {
        return Set.of(LIST, LIST_TEMPLATES, READ);
    }

    @Override
    public Set<String> inputRequiredMethods() {
        return Set.of(READ);
    }

    @Override
    public void capabilities(McpSchema.ServerCapabilities.Builder capabilities) {
        if (parts.audience().topics().contains(Topic.RESOURCES)) {
            capabilities.resources(true, true);
        }
    }

    @Override
    public Mono<McpAsyncResponse<McpSchema.Result>> handle(McpRequestContext request, Object json) {
        Params params = new Params(json);
        return switch (request.method()) {
            case LIST -> params.list("resources", catalog.resources(), catalog.listTtlMs());
            case LIST_TEMPLATES -> params.list("resourceTemplates", catalog.resourceTemplates(), catalog.listTtlMs());
            default -> find(request, params.text("uri")).respond(params);
        };
    }

    private Invocation find(McpRequestContext request, String uri) {
        for (Route route : routes()) {
            Optional<Map<String, String>> variables;
            try {
                variables = route.template().match(uri);
            } catch (IllegalArgumentException refused) {
                throw McpException.invalidParams(refused.getMessage());
            }
            if (variables.isPresent()) {
                return read(request, route.resource(), variables.get());
            }
        }
        throw Refusal.notFound(uri);
    }

    private Invocation read(McpRequestContext request, Offer resource, Map<String, String> variables) {
        return new Invocation(parts, request, resource, variables) {
            @Override
            Map<String, Object> invoke(Call call) throws Throwable {
                List<Object> contents = new ArrayList<>();
                for (ResourceContents part :
                        parts.handlers().get(resource.handlers()).readResource(resource.key(), call)) {
                    contents.add(Blocks.contents(part));
                }
                if (contents.isEmpty()) {
                    throw Refusal.notFound(call.uri());
                }
                Map<String, Object> result = Trees.object("contents", contents, "ttlMs", 0, "cacheScope", "private");
                // What depends on an answer is not the same for the next read.
                if (!request.isRetry()) {
                    result.putAll(resource.cache());
                }
                return result;
            }
        };
    }

    /** Compiled at the first read, which many conversations never make. */
    private synchronized List<Route> routes() {
        if (routes == null) {
            routes = Stream.concat(catalog.resources().values().stream(), catalog.resourceTemplates().values().stream())
                    .map(resource -> new Route(UriTemplate.parse(resource.key()), resource))
                    .sorted(Comparator.comparingInt(route -> -route.template().specificity()))
                    .toList();
        }
        return routes;
    }
}
