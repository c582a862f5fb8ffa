package dev.tenon.internal.engine;

import dev.tenon.internal.change.Audience;
import dev.tenon.internal.change.Listener;
import dev.tenon.internal.change.Topic;
import dev.tenon.internal.json.Trees;
import dev.tenon.internal.mapper.TreeResult;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCNotification;
import io.modelcontextprotocol.modern.McpException;
import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.server.McpAsyncResponse;
import io.modelcontextprotocol.modern.server.McpFeature;
import io.modelcontextprotocol.modern.server.McpRequestContext;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import reactor.core.publisher.Mono;

/** Keeps a {@code subscriptions/listen} request open, on no thread, until it is cancelled or the server stops. */
final class SubscriptionsFeature implements McpFeature {
    static final String LISTEN = "subscriptions/listen";

    private final Audience audience;

    SubscriptionsFeature(Audience audience) {
        this.audience = audience;
    }

    @Override
    public Set<String> methods() {
        return Set.of(LISTEN);
    }

    @Override
    public Mono<McpAsyncResponse<McpSchema.Result>> handle(McpRequestContext request, Object json) {
        if (!(Trees.members(json).get("notifications") instanceof Map<?, ?> wanted)) {
            throw McpException.invalidParams("params.notifications is required and must be an object");
        }
        Map<String, Object> honoured = new TreeMap<>();
        Set<Topic> topics = new HashSet<>();
        for (Topic topic : audience.topics()) {
            if (Boolean.TRUE.equals(wanted.get(topic.filterName()))) {
                topics.add(topic);
                honoured.put(topic.filterName(), true);
            }
        }
        List<String> uris = Trees.texts(wanted.get("resourceSubscriptions"));
        Audience.requireWithinLimit(uris);
        if (!uris.isEmpty() && audience.topics().contains(Topic.RESOURCES)) {
            honoured.put("resourceSubscriptions", uris);
        }
        Exchange exchange = Exchange.of(request.transportContext());
        Map<String, Object> tag = Map.of("io.modelcontextprotocol/subscriptionId", request.requestId());
        Listener listener = new Listener(exchange.peer().caller(), topics, Set.copyOf(uris), tag, exchange.out());
        return Mono.just(McpAsyncResponse.streaming(unused -> Mono.create(end -> {
            // In this order, no change after the acknowledgement is missed, and none overtakes it.
            audience.add(listener);
            end.onDispose(() -> audience.remove(listener));
            exchange.out()
                    .accept(new JSONRPCNotification(
                            "notifications/subscriptions/acknowledged",
                            Map.of("notifications", honoured, "_meta", tag)));
            listener.start();
            exchange.parting().onCancel(() -> end.success(new TreeResult(Map.of("_meta", tag))));
        })));
    }
}
