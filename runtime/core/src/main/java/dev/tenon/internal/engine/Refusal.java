package dev.tenon.internal.engine;

import dev.tenon.internal.catalog.Offer;
import io.modelcontextprotocol.modern.McpException;
import io.modelcontextprotocol.modern.McpSchema.ErrorCodes;
import java.util.Map;

/** A protocol error that the engine itself raises inside a call, where any other exception is masked. */
final class Refusal extends McpException {
    private static final long serialVersionUID = 1;

    private Refusal(int code, String message, Object data) {
        super(code, message, data);
    }

    /** Alone among "invalid params", it carries the URI. The bridge knows it by that. */
    static Refusal notFound(String uri) {
        return new Refusal(ErrorCodes.INVALID_PARAMS, "Resource not found: " + uri, Map.of("uri", uri));
    }

    static Refusal lacksScopes(Offer tool) {
        String message = tool.key() + " needs the scopes " + String.join(" ", tool.scopes())
                + ". They come from an OAuth token or the server's authenticator, or else from MCP_SCOPES on the server.";
        return new Refusal(Engine.INSUFFICIENT_SCOPE, message, Map.of("scopes", tool.scopes()));
    }
}
