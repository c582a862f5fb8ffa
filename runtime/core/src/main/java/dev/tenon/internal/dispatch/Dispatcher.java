package dev.tenon.internal.dispatch;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tenon.internal.execution.CallExecutor;
import dev.tenon.spi.protocol.CachePolicy;
import dev.tenon.spi.protocol.ProtocolException;
import dev.tenon.spi.protocol.ProtocolFeature;
import dev.tenon.spi.protocol.ProtocolMethod;
import dev.tenon.spi.protocol.ProtocolRequest;
import dev.tenon.spi.protocol.ProtocolResult;
import dev.tenon.spi.protocol.ProtocolVersion;
import dev.tenon.spi.protocol.ServerCapabilities;
import dev.tenon.spi.protocol.ServerInfo;
import dev.tenon.spi.protocol.TaskFeature;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** The methods and capabilities of one server's features. It knows no transport and remembers no client. */
public final class Dispatcher {
    private final ServerInfo info;
    private final CallExecutor executor;
    private final Map<String, ProtocolMethod> methods = new LinkedHashMap<>();
    private final ServerCapabilities capabilities;

    /** A later feature's method replaces an earlier one of the same name. */
    public Dispatcher(
            ServerInfo info, CachePolicy discoveryCache, List<ProtocolFeature> features, CallExecutor executor) {
        this.info = info;
        this.executor = executor;
        this.capabilities = capabilitiesOf(features);
        ProtocolResult discovery = new ProtocolResult.Discovery(info, capabilities, discoveryCache);
        methods.put(
                ProtocolMethod.DISCOVER,
                ProtocolMethod.of(ProtocolMethod.DISCOVER, request -> completedFuture(discovery)));
        for (ProtocolFeature feature : features) {
            for (ProtocolMethod method : feature.methods()) {
                methods.put(method.name(), method);
            }
        }
    }

    public static ServerCapabilities capabilitiesOf(List<ProtocolFeature> features) {
        ServerCapabilities all = ServerCapabilities.NONE;
        for (ProtocolFeature feature : features) {
            all = all.and(feature.capabilities());
        }
        return all;
    }

    public ServerInfo info() {
        return info;
    }

    public ServerCapabilities capabilities() {
        return capabilities;
    }

    public List<ProtocolMethod> methods() {
        return List.copyOf(methods.values());
    }

    public @Nullable ProtocolMethod find(@Nullable String name) {
        return methods.get(name);
    }

    /** Returns the method if this revision has it, or throws "method not found". */
    public ProtocolMethod require(String name, ProtocolVersion version) {
        ProtocolMethod method = methods.get(name);
        if (method == null || version.compareTo(method.since()) < 0) {
            throw new ProtocolException(ProtocolException.METHOD_NOT_FOUND, "Method not found: " + name);
        }
        return method;
    }

    /** Starts the request's handler: on this thread, unless it blocks. */
    public CompletionStage<ProtocolResult> dispatch(ProtocolRequest request) {
        ProtocolMethod method = require(request.method(), request.client().version());
        if (!method.blocks()) {
            return method.handler().handle(request);
        }
        CallExecutor slots = TaskFeature.METHODS.contains(method.name()) ? executor.forTaskRequests() : executor;
        return slots.submit(request, () -> method.handler().handle(request));
    }

    /** Runs the request's handler on this thread, which must be one of the executor's. */
    public CompletionStage<ProtocolResult> dispatchHere(ProtocolRequest request) {
        return require(request.method(), request.client().version()).handler().handle(request);
    }

    public CallExecutor executor() {
        return executor;
    }
}
