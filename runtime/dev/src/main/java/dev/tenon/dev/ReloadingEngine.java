package dev.tenon.dev;

import dev.tenon.internal.catalog.Catalog;
import dev.tenon.internal.change.Topic;
import dev.tenon.internal.engine.Engine;
import dev.tenon.internal.engine.Exchange;
import dev.tenon.internal.json.Trees;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCMessage;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCRequest;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCResponse;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Phaser;

/** Passes each request to the newest generation. Subscriptions are its own, so they outlive them all. */
final class ReloadingEngine extends Engine {
    /** A generation and its requests in flight. Being current counts as one, and the last to end retires it. */
    private record Serving(Generation generation, Phaser users) {
        Engine engine() {
            return generation.server().engine();
        }
    }

    private volatile Serving current;

    ReloadingEngine(Generation first) {
        super(first.server().engine().catalog(), List.of(), List.of());
        audience().topics().addAll(List.of(Topic.values()));
        this.current = serve(first);
    }

    private Serving serve(Generation generation) {
        generation.server().engine().audience().shareListenersOf(audience());
        return new Serving(generation, new Phaser(1) {
            @Override
            protected boolean onAdvance(int phase, int parties) {
                generation.retire();
                return true;
            }
        });
    }

    void replace(Generation next) {
        Serving previous = current;
        current = serve(next);
        previous.users().arriveAndDeregister();
        audience().toolListChanged();
        audience().promptListChanged();
        audience().resourceListChanged();
    }

    @Override
    public Catalog catalog() {
        return current.engine().catalog();
    }

    @Override
    public void handle(JSONRPCRequest request, Exchange exchange) {
        if (request.method().equals(LISTEN)) {
            super.handle(request, exchange);
            return;
        }
        Serving serving = current;
        while (serving.users().register() < 0) {
            serving = current;
        }
        Thread thread = Thread.currentThread();
        ClassLoader ownLoader = thread.getContextClassLoader();
        thread.setContextClassLoader(serving.generation().loader());
        try {
            serving.engine()
                    .handle(
                            request,
                            request.method().equals("server/discover")
                                    ? exchange.to(message -> exchange.out().accept(withEveryCapability(message)))
                                    : exchange);
        } finally {
            thread.setContextClassLoader(ownLoader);
            serving.users().arriveAndDeregister();
        }
    }

    /** A host learns capabilities once, and the project's first prompt or resource may be yet to come. */
    private static JSONRPCMessage withEveryCapability(JSONRPCMessage message) {
        if (message instanceof JSONRPCResponse response && response.result() != null) {
            Trees.members(Trees.members(response.result()).get("capabilities"))
                    .putAll(Map.of(
                            "tools", Map.of("listChanged", true),
                            "prompts", Map.of("listChanged", true),
                            "resources", Map.of("listChanged", true, "subscribe", true),
                            "completions", Map.of()));
        }
        return message;
    }

    @Override
    public void closeObjects() {
        current.generation().retire();
    }
}
