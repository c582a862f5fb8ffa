package dev.tenon.internal.bridge;

import dev.tenon.internal.engine.Cancellation;
import dev.tenon.internal.engine.Engine;
import dev.tenon.internal.json.Trees;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCMessage;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCRequest;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCResponse;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCResponse.JSONRPCError;
import io.modelcontextprotocol.modern.McpSchema.ErrorCodes;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One client's way to the engine. A request that names its revision passes untouched. Any other belongs to the
 * handshake: it is completed from the {@link Session} on the way in, and its replies are reshaped on the way out.
 */
public final class Bridge {

    private final Engine engine;
    private volatile @Nullable Session session;

    /** Starts with the session that a transport has restored, or with none. */
    public Bridge(Engine engine, @Nullable Session session) {
        this.engine = engine;
        this.session = session;
    }

    /** The outcome of the handshake, if there has been one. */
    public @Nullable Session session() {
        return session;
    }

    /** As {@link Engine#handle}, for any revision. */
    public void handle(JSONRPCRequest request, Cancellation cancellation, Consumer<JSONRPCMessage> out) {
        Map<String, Object> params = Trees.members(request.params());
        String method = request.method();
        Session current = session;
        if (Engine.namesRevision(Trees.members(params.get("_meta")))) {
            engine.handle(request, cancellation, out);
        } else if (method.equals("initialize")) {
            initialize(request, cancellation, out);
        } else if (method.equals("ping")) {
            out.accept(JSONRPCResponse.result(request.id(), Map.of()));
        } else if (!engine.serves(method)) {
            out.accept(error(request, ErrorCodes.METHOD_NOT_FOUND, "Method not found: " + method));
        } else if (current == null) {
            out.accept(error(
                    request,
                    ErrorCodes.INVALID_PARAMS,
                    "Send initialize first, or name the protocol version in params._meta"));
        } else {
            Downgrade downgrade = new Downgrade(current.revision(), method);
            engine.handle(
                    upgrade(request.id(), method, params, current),
                    cancellation,
                    message -> out.accept(downgrade.apply(message)));
        }
    }

    private void initialize(JSONRPCRequest request, Cancellation cancellation, Consumer<JSONRPCMessage> out) {
        Map<String, Object> params = Trees.members(request.params());
        if (!(params.get("protocolVersion") instanceof String requested)) {
            out.accept(error(
                    request, ErrorCodes.INVALID_PARAMS, "params.protocolVersion is required and must be a string"));
            return;
        }
        Session agreed = Session.negotiate(requested, Trees.members(params.get("capabilities")));
        session = agreed;
        engine.handle(upgrade(request.id(), "server/discover", Map.of(), agreed), cancellation, message -> {
            Map<String, Object> discovered = Trees.members(((JSONRPCResponse) message).result());
            out.accept(JSONRPCResponse.result(
                    request.id(),
                    Trees.object(
                            "protocolVersion", agreed.revision().date(),
                            "capabilities", discovered.get("capabilities"),
                            "serverInfo", Trees.members(discovered.get("_meta")).get(Downgrade.SERVER_INFO_KEY),
                            "instructions", discovered.get("instructions"))));
        });
    }

    private static JSONRPCRequest upgrade(Object id, String method, Map<String, Object> params, Session session) {
        Map<String, Object> upgraded = new LinkedHashMap<>(params);
        upgraded.put("_meta", Engine.withClient(Trees.members(params.get("_meta")), session.capabilities()));
        return new JSONRPCRequest(method, id, upgraded);
    }

    private static JSONRPCResponse error(JSONRPCRequest request, int code, String message) {
        return JSONRPCResponse.error(request.id(), new JSONRPCError(code, message));
    }
}
