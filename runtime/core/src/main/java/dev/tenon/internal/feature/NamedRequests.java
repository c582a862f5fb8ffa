package dev.tenon.internal.feature;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tenon.Caller;
import dev.tenon.Definition;
import dev.tenon.internal.source.Served;
import dev.tenon.internal.source.Source;
import dev.tenon.spi.json.JsonObject;
import dev.tenon.spi.protocol.CachePolicy;
import dev.tenon.spi.protocol.ProtocolException;
import dev.tenon.spi.protocol.ProtocolRequest;
import dev.tenon.spi.protocol.ProtocolResult;
import dev.tenon.spi.text.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletionStage;

/** What the requests for tools and for prompts have in common. Each method throws "invalid params" for a bad request. */
final class NamedRequests {
    private NamedRequests() {}

    /** The parameters of {@code tools/call} and {@code prompts/get}. */
    record NamedParams(String name, JsonObject arguments) {
        static NamedParams of(ProtocolRequest request) {
            Object arguments = request.params().get("arguments");
            if (arguments != null && !(arguments instanceof Map)) {
                throw ProtocolException.invalidParams("params.arguments must be an object");
            }
            return new NamedParams(request.requireText("name"), JsonObject.from(arguments));
        }
    }

    /** Returns the tool or prompt of this name. It suggests only what the caller can see. */
    static <T extends Served> T require(String kind, String name, Source<T> source, Caller caller) {
        Optional<T> found = source.find(name, caller);
        if (found.isEmpty()) {
            List<String> visible = source.list(caller).stream().map(Served::key).toList();
            throw ProtocolException.invalidParams(
                    "Unknown " + kind + ": " + name + "." + Spelling.suggestion(name, visible));
        }
        return found.get();
    }

    /** Answers a list that comes in one page, so that no cursor is one that this server gave out. */
    static CompletionStage<ProtocolResult> onePage(
            ProtocolRequest request, String name, List<? extends Served> all, CachePolicy cache) {
        requireFirstPage(request);
        List<Definition> definitions = new ArrayList<>();
        for (Served each : all) {
            if (each.isListedFor(request)) {
                definitions.add(each.definition());
            }
        }
        return completedFuture(new ProtocolResult.DefinitionPage(name, definitions, null, cache));
    }

    static void requireFirstPage(ProtocolRequest request) {
        Object cursor = request.params().get("cursor");
        if (cursor != null && !cursor.equals("")) {
            throw ProtocolException.invalidParams("Unknown cursor: this list has only one page");
        }
    }
}
