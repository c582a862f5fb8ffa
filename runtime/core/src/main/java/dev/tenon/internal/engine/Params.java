package dev.tenon.internal.engine;

import dev.tenon.internal.catalog.Offer;
import dev.tenon.internal.json.Trees;
import dev.tenon.internal.mapper.TreeResult;
import dev.tenon.internal.text.Spelling;
import io.modelcontextprotocol.modern.McpException;
import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.server.McpAsyncResponse;
import java.util.Map;
import reactor.core.publisher.Mono;

/** Reads the parameters that the features share, or throws "invalid params". */
final class Params {
    private final Map<String, Object> members;

    Params(Object params) {
        this.members = Trees.members(params);
    }

    Map<String, Object> members() {
        return members;
    }

    String text(String name) {
        if (members.get(name) instanceof String text) {
            return text;
        }
        throw McpException.invalidParams("params." + name + " is required and must be a string");
    }

    /** Returns the tool or prompt that the request names. */
    Offer named(String kind, Map<String, Offer> offers) {
        String name = text("name");
        Offer offer = offers.get(name);
        if (offer == null) {
            throw McpException.invalidParams(
                    "Unknown " + kind + ": " + name + "." + Spelling.suggestion(name, offers.keySet()));
        }
        return offer;
    }

    Map<String, Object> arguments() {
        Object arguments = members.get("arguments");
        if (arguments != null && !(arguments instanceof Map)) {
            throw McpException.invalidParams("params.arguments must be an object");
        }
        return Trees.members(arguments);
    }

    /** Answers a list. It comes in one page, so no cursor is one that this server gave out. */
    Mono<McpAsyncResponse<McpSchema.Result>> list(String name, Map<String, Offer> offers, long ttlMs) {
        Object cursor = members.get("cursor");
        if (cursor != null && !cursor.equals("")) {
            throw McpException.invalidParams("Unknown cursor: this list has only one page");
        }
        return Mono.just(McpAsyncResponse.result(new TreeResult(
                Trees.object(name, Offer.definitions(offers), "ttlMs", ttlMs, "cacheScope", "private"))));
    }
}
