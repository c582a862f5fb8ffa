package dev.tenon.internal.engine;

import static dev.tenon.internal.json.Trees.object;

import dev.tenon.Content;
import dev.tenon.ResourceContents;
import dev.tenon.internal.catalog.Offer;
import dev.tenon.internal.mapper.TreeResult;
import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.server.McpAsyncResponse;
import java.util.List;
import java.util.Map;
import reactor.core.publisher.Mono;

/** The parts of results that the features share, as the newest revision spells them. */
final class Results {
    private Results() {}

    static Mono<McpAsyncResponse<McpSchema.Result>> list(Params params, String name, Map<String, Offer> offers) {
        params.requireNoCursor();
        return Mono.just(McpAsyncResponse.result(new TreeResult(uncached(name, Offer.definitions(offers)))));
    }

    /** A result of a kind that must say how long it may be cached. */
    static Map<String, Object> uncached(String name, List<Object> items) {
        return object(name, items, "ttlMs", 0, "cacheScope", "private");
    }

    static Map<String, Object> block(Content content) {
        if (content instanceof Content.Text text) {
            return object("type", "text", "text", text.text());
        }
        if (content instanceof Content.Image image) {
            return object("type", "image", "data", image.base64(), "mimeType", image.mimeType());
        }
        if (content instanceof Content.Audio audio) {
            return object("type", "audio", "data", audio.base64(), "mimeType", audio.mimeType());
        }
        if (content instanceof Content.Resource resource) {
            return object("type", "resource", "resource", contents(resource.contents()));
        }
        Content.Link link = (Content.Link) content;
        return object(
                "type", "resource_link",
                "uri", link.uri(),
                "name", link.name(),
                "description", link.description(),
                "mimeType", link.mimeType());
    }

    static Map<String, Object> contents(ResourceContents contents) {
        Map<String, Object> tree = object("uri", contents.uri(), "mimeType", contents.mimeType());
        if (contents instanceof ResourceContents.Text text) {
            tree.put("text", text.text());
        } else {
            tree.put("blob", ((ResourceContents.Binary) contents).base64());
        }
        return tree;
    }
}
