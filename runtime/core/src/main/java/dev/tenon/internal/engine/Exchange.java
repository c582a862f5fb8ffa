package dev.tenon.internal.engine;

import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCMessage;
import java.util.Map;
import java.util.function.Consumer;

/**
 * One request's line to its client.
 *
 * @param parting the signal that the client can send nothing more for this request, so nothing should wait for it
 * @param out gets any notifications and questions, and last the response
 */
public record Exchange(Peer peer, Cancellation cancellation, Cancellation parting, Consumer<JSONRPCMessage> out) {
    private static final String KEY = "dev.tenon/exchange";

    static Exchange of(McpTransportContext context) {
        return (Exchange) context.get(KEY);
    }

    McpTransportContext toContext() {
        return McpTransportContext.create(Map.of(KEY, this));
    }

    /** Returns this exchange with its messages going elsewhere. */
    public Exchange to(Consumer<JSONRPCMessage> other) {
        return new Exchange(peer, cancellation, parting, other);
    }
}
