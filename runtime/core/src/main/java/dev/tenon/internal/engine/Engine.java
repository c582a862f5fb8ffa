package dev.tenon.internal.engine;

import static java.util.Objects.requireNonNull;

import dev.tenon.internal.catalog.Catalog;
import dev.tenon.internal.log.Logs;
import dev.tenon.internal.mapper.LeanMapper;
import dev.tenon.spi.handler.Handlers;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCMessage;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCRequest;
import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.server.McpFeature;
import io.modelcontextprotocol.modern.server.McpServer;
import io.modelcontextprotocol.modern.server.McpTransportResponse;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Answers requests of the newest revision. It knows no transport and remembers no client. */
public final class Engine {
    public static final String PROTOCOL_VERSION = "2026-07-28";

    private static final String VERSION_KEY = "io.modelcontextprotocol/protocolVersion";
    private static final String CAPABILITIES_KEY = "io.modelcontextprotocol/clientCapabilities";
    private static final Set<String> CALLS = Set.of(ToolsFeature.CALL, PromptsFeature.GET, ResourcesFeature.READ);

    private final Catalog catalog;
    private final List<Handlers> handlers;
    private final Set<String> methods = new HashSet<>(Set.of("server/discover"));
    private final McpServer server;

    public Engine(Catalog catalog, List<Handlers> handlers) {
        this.catalog = catalog;
        this.handlers = List.copyOf(handlers);
        McpServer.Builder builder = McpServer.builder()
                .serverInfo(new McpSchema.Implementation(catalog.name(), null, catalog.version(), null, null, null))
                .instructions(catalog.instructions())
                .jsonMapper(LeanMapper.INSTANCE)
                .requestStateCodec(new LazyStateCodec());
        for (McpFeature feature : List.of(
                new ToolsFeature(catalog, this.handlers),
                new PromptsFeature(catalog, this.handlers),
                new ResourcesFeature(catalog, this.handlers))) {
            builder.feature(feature);
            methods.addAll(feature.methods());
        }
        this.server = builder.build();
    }

    /** Whether this method runs the user's code, which may take any time. All others return promptly. */
    public static boolean runsUserCode(String method) {
        return CALLS.contains(method);
    }

    /** Whether a request's {@code _meta} names a revision, as only that of a stateless client does. */
    public static boolean namesRevision(Map<String, Object> meta) {
        return meta.containsKey(VERSION_KEY);
    }

    /** Returns a copy of a request's {@code _meta} with what the engine needs to know of the client. */
    public static Map<String, Object> withClient(Map<String, Object> meta, Map<String, Object> capabilities) {
        Map<String, Object> completed = new LinkedHashMap<>(meta);
        completed.put(VERSION_KEY, PROTOCOL_VERSION);
        completed.put(CAPABILITIES_KEY, capabilities);
        return completed;
    }

    public Catalog catalog() {
        return catalog;
    }

    public boolean serves(String method) {
        return methods.contains(method);
    }

    /** Runs a request on this thread. {@code out} gets any notifications, one at a time, and last the response. */
    public void handle(JSONRPCRequest request, Cancellation cancellation, Consumer<JSONRPCMessage> out) {
        McpTransportContext context = McpTransportContext.create(Map.of(Cancellation.KEY, cancellation));
        McpTransportResponse response =
                requireNonNull(server.handleBlocking(context, request).block());
        if (response instanceof McpTransportResponse.Result result) {
            out.accept(result.response());
        } else if (response instanceof McpTransportResponse.Error error) {
            out.accept(error.response());
        } else {
            cancellation.onCancel(
                    ((McpTransportResponse.Streaming) response).messages().subscribe(out)::dispose);
        }
    }

    /** Closes the objects that Tenon owns, last class first. One that fails does not keep the others open. */
    public void closeObjects() {
        for (int i = handlers.size() - 1; i >= 0; i--) {
            try {
                handlers.get(i).close();
            } catch (Throwable failure) {
                Logs.runtime().error("Closing an object failed", failure);
            }
        }
    }
}
