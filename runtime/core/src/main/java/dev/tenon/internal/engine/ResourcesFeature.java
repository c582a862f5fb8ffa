package dev.tenon.internal.engine;

import dev.tenon.ResourceContents;
import dev.tenon.internal.catalog.Catalog;
import dev.tenon.internal.catalog.Offer;
import dev.tenon.internal.uri.UriTemplate;
import dev.tenon.spi.handler.Call;
import dev.tenon.spi.handler.Handlers;
import io.modelcontextprotocol.modern.McpException;
import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.McpSchema.ErrorCodes;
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

    /** Alone among "invalid params", it carries the URI. The bridge knows it by that. */
    static final class NotFound extends McpException {
        private static final long serialVersionUID = 1;

        NotFound(String uri) {
            super(ErrorCodes.INVALID_PARAMS, "Resource not found: " + uri, Map.of("uri", uri));
        }
    }

    private final Catalog catalog;
    private final List<Handlers> handlers;
    private @Nullable List<Route> routes;

    ResourcesFeature(Catalog catalog, List<Handlers> handlers) {
        this.catalog = catalog;
        this.handlers = handlers;
    }

    @Override
    public Set<String> methods() {
        return Set.of(LIST, LIST_TEMPLATES, READ);
    }

    @Override
    public void capabilities(McpSchema.ServerCapabilities.Builder capabilities) {
        if (!catalog.resources().isEmpty() || !catalog.resourceTemplates().isEmpty()) {
            capabilities.resources(false, false);
        }
    }

    @Override
    public Mono<McpAsyncResponse<McpSchema.Result>> handle(McpRequestContext request, Object json) {
        Params params = new Params(json);
        return switch (request.method()) {
            case LIST -> Results.list(params, "resources", catalog.resources());
            case LIST_TEMPLATES -> Results.list(params, "resourceTemplates", catalog.resourceTemplates());
            default -> find(request, params.text("uri")).respond();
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
        throw new NotFound(uri);
    }

    private Invocation read(McpRequestContext request, Offer resource, Map<String, String> variables) {
        return new Invocation(request, resource, variables, true) {
            @Override
            Map<String, Object> invoke(Call call) throws Throwable {
                List<Object> contents = new ArrayList<>();
                for (ResourceContents part : handlers.get(resource.handlers()).readResource(resource.key(), call)) {
                    contents.add(Results.contents(part));
                }
                if (contents.isEmpty()) {
                    throw new NotFound(call.uri());
                }
                return Results.uncached("contents", contents);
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
