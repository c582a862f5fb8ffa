package dev.tenon.internal.feature;

import dev.tenon.internal.execution.CallExecutor;
import dev.tenon.internal.notification.NotificationBroadcaster;
import dev.tenon.internal.notification.Subscription;
import dev.tenon.internal.wire.ServerMessageWriter;
import dev.tenon.spi.json.JsonObject;
import dev.tenon.spi.protocol.Exchange;
import dev.tenon.spi.protocol.ListKind;
import dev.tenon.spi.protocol.Notification;
import dev.tenon.spi.protocol.ProtocolException;
import dev.tenon.spi.protocol.ProtocolFeature;
import dev.tenon.spi.protocol.ProtocolMethod;
import dev.tenon.spi.protocol.ProtocolRequest;
import dev.tenon.spi.protocol.ProtocolResult;
import dev.tenon.spi.protocol.ProtocolVersion;
import dev.tenon.spi.protocol.TaskFeature;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** Keeps a {@code subscriptions/listen} request open, on no thread, until it is cancelled or the server stops. */
public final class SubscriptionsFeature implements ProtocolFeature {
    private final NotificationBroadcaster broadcaster;
    private final SubscriptionScopes scopes;
    private final Set<ListKind> lists;
    private final @Nullable TaskFeature tasks;
    private final CallExecutor executor;

    /** Takes the lists that the server has. */
    public SubscriptionsFeature(
            NotificationBroadcaster broadcaster,
            SubscriptionScopes scopes,
            Set<ListKind> lists,
            @Nullable TaskFeature tasks,
            CallExecutor executor) {
        this.tasks = tasks;
        this.executor = executor;
        this.scopes = scopes;
        this.broadcaster = broadcaster;
        this.lists = lists;
    }

    @Override
    public List<ProtocolMethod> methods() {
        return List.of(ProtocolMethod.of(ProtocolMethod.LISTEN, this::listen).withSince(ProtocolVersion.V2026_07_28));
    }

    private CompletionStage<ProtocolResult> listen(ProtocolRequest request) {
        if (!(request.params().get("notifications") instanceof JsonObject wanted)) {
            throw ProtocolException.invalidParams("params.notifications is required and must be an object");
        }
        JsonObject honoured = new JsonObject();
        Set<ListKind> wantedLists = new HashSet<>();
        for (ListKind list : lists) {
            if (wanted.isTrue(list.wireName() + "ListChanged")) {
                wantedLists.add(list);
                honoured.set(list.wireName() + "ListChanged", true);
            }
        }
        List<String> uris = wanted.texts("resourceSubscriptions");
        Subscription.requireWithinLimit(uris);
        if (lists.contains(ListKind.RESOURCES)) {
            honoured.setUnlessEmpty("resourceSubscriptions", uris);
        }
        Subscription.Filter filter =
                new Subscription.Filter(request.caller(), wantedLists, Set.copyOf(uris), request.id());
        List<String> taskIds = wanted.texts("taskIds");
        if (tasks == null || taskIds.isEmpty()) {
            return scopes.guard(request, uris, () -> open(filter, honoured, request.exchange()));
        }
        TaskFeature.requireOptIn(request);
        Subscription.requireWithinLimit(taskIds);
        return executor.forTaskRequests().submit(request, () -> {
            TaskFeature.Watch watch = tasks.watch(request, taskIds);
            return scopes.guard(request, uris, () -> openWithTasks(filter, honoured, watch, request.exchange()));
        });
    }

    private CompletionStage<ProtocolResult> openWithTasks(
            Subscription.Filter filter, JsonObject honoured, TaskFeature.Watch watch, Exchange exchange) {
        CompletionStage<ProtocolResult> end = open(filter, honoured.set("taskIds", watch.taskIds()), exchange);
        watch.start(task -> {
            JsonObject meta = new JsonObject()
                    .setAll(task.object("_meta"))
                    .set(ServerMessageWriter.SUBSCRIPTION_ID_KEY, filter.id());
            exchange.notifications()
                    .accept(new Notification.CustomNotification("notifications/tasks", task.set("_meta", meta)));
        });
        return end;
    }

    private CompletionStage<ProtocolResult> open(Subscription.Filter filter, JsonObject honoured, Exchange exchange) {
        JsonObject tag = new JsonObject().set(ServerMessageWriter.SUBSCRIPTION_ID_KEY, filter.id());
        // In this order, no change after the acknowledgement is missed, and none overtakes it.
        Subscription subscription = broadcaster.subscribe(filter, exchange.notifications());
        exchange.cancellation().onFire(() -> broadcaster.unsubscribe(subscription));
        exchange.notifications()
                .accept(new Notification.CustomNotification(
                        "notifications/subscriptions/acknowledged",
                        new JsonObject().set("notifications", honoured).set("_meta", tag)));
        subscription.start();
        CompletableFuture<ProtocolResult> end = new CompletableFuture<>();
        exchange.inputClosed().onFire(() -> {
            broadcaster.unsubscribe(subscription);
            end.complete(new ProtocolResult.CustomResult(new JsonObject().set("_meta", tag)));
        });
        return end;
    }
}
