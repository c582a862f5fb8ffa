package dev.tenon.internal.connection;

import dev.tenon.Caller;
import dev.tenon.internal.dispatch.Dispatcher;
import dev.tenon.internal.notification.NotificationBroadcaster;
import dev.tenon.internal.revision.HandshakeAdapter;
import dev.tenon.internal.revision.RawRequest;
import dev.tenon.internal.revision.StatelessAdapter;
import dev.tenon.internal.wire.ResultWriter;
import dev.tenon.spi.json.JsonObject;
import dev.tenon.spi.protocol.ProtocolException;
import dev.tenon.spi.protocol.ProtocolVersion;
import dev.tenon.spi.protocol.RequestObserver;
import dev.tenon.spi.protocol.Sender;
import dev.tenon.spi.transport.BatchReplies;
import dev.tenon.spi.transport.Connection;
import dev.tenon.spi.transport.IncomingMessage;
import dev.tenon.spi.transport.JsonRpc;
import dev.tenon.spi.transport.Replies;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Sorts one client's messages into requests, notifications and responses, and refuses what is not JSON-RPC. */
final class JsonRpcConnection implements Connection, PendingRequest.Owner {
    private static final int MAX_BATCH_SIZE = 1000;

    private final Dispatcher dispatcher;
    private final StatelessAdapter stateless;
    private final HandshakeAdapter handshake;
    private final NotificationBroadcaster broadcaster;
    private final OpenRequests open;
    private final Map<Object, PendingRequest> pendingById = new ConcurrentHashMap<>();

    JsonRpcConnection(
            Dispatcher dispatcher,
            StatelessAdapter stateless,
            HandshakeAdapter handshake,
            NotificationBroadcaster broadcaster,
            OpenRequests open) {
        this.dispatcher = dispatcher;
        this.stateless = stateless;
        this.handshake = handshake;
        this.broadcaster = broadcaster;
        this.open = open;
    }

    @Override
    public void receive(IncomingMessage message, Sender sender, Replies replies) {
        receive(message, new PendingRequest.Arrival(sender, replies, message.bytes(), null));
    }

    @Override
    public List<Runnable> receiveForThisThread(IncomingMessage message, Sender sender, Replies replies) {
        List<Runnable> calls = new ArrayList<>();
        receive(message, new PendingRequest.Arrival(sender, replies, message.bytes(), calls::add));
        return calls;
    }

    private void receive(IncomingMessage message, PendingRequest.Arrival arrival) {
        ProtocolException fault = message.fault();
        if (fault != null) {
            refuse(message.faultyId(), fault.code(), fault.getMessage(), arrival);
        } else if (message.json() instanceof List<?> batch) {
            receiveBatch(batch, arrival);
        } else {
            receiveOne(message.json(), arrival);
        }
    }

    @Override
    public Runnable listen(Caller caller, Consumer<byte[]> out) {
        return handshake.listen(broadcaster, caller, notification -> out.accept(JsonRpc.write(notification)));
    }

    @Override
    public boolean hasPreferences() {
        return handshake.hasPreferences();
    }

    @Override
    public void cancelAll() {
        pendingById.values().forEach(PendingRequest::cancel);
    }

    @Override
    public CompletionStage<JsonObject> answer(RawRequest request) {
        return request.namesVersion() ? stateless.answer(request) : handshake.answer(request);
    }

    @Override
    public ProtocolException forRevision(RawRequest request, ProtocolException error) {
        return new ResultWriter(versionOf(request).orElse(ProtocolVersion.latest()), dispatcher.info()).error(error);
    }

    private Optional<ProtocolVersion> versionOf(RawRequest request) {
        return request.namesVersion() ? request.namedVersion() : handshake.version();
    }

    @Override
    public void release(PendingRequest request) {
        pendingById.remove(request.raw().id(), request);
    }

    private void receiveBatch(List<?> messages, PendingRequest.Arrival arrival) {
        if (!sessionHas(ProtocolVersion.Trait.BATCHES)) {
            refuse(null, ProtocolException.INVALID_REQUEST, "Only revision 2025-03-26 has batches", arrival);
        } else if (messages.isEmpty() || messages.size() > MAX_BATCH_SIZE) {
            refuse(
                    null,
                    ProtocolException.INVALID_REQUEST,
                    "A batch must hold 1 to " + MAX_BATCH_SIZE + " messages",
                    arrival);
        } else if (messages.stream().anyMatch(message -> new IncomingMessage(message, 0, null, null).namesVersion())) {
            // Such a request would pass by HTTP's limit on streams, which judges single messages.
            refuse(
                    null,
                    ProtocolException.INVALID_REQUEST,
                    "A request that names its revision cannot be in a batch",
                    arrival);
        } else {
            PendingRequest.Arrival part = new PendingRequest.Arrival(
                    arrival.sender(),
                    new BatchReplies(messages.size(), arrival.replies()),
                    arrival.messageBytes() / messages.size(),
                    arrival.requestThread());
            messages.forEach(message -> receiveOne(message, part));
        }
    }

    private void receiveOne(@Nullable Object json, PendingRequest.Arrival arrival) {
        JsonObject message = JsonObject.from(json);
        Object id = message.get("id");
        String fault = JsonRpc.fault(json);
        if (JsonRpc.isResponse(message)) {
            handshake.acceptResponse(message);
            // Answering a response could start an endless exchange of errors.
            arrival.replies().finish(null);
        } else if (fault != null) {
            refuse(id, ProtocolException.INVALID_REQUEST, fault, arrival);
        } else if (id == null) {
            if (RawRequest.CANCELLED.equals(message.get("method"))) {
                cancel(message.object("params").get("requestId"));
            }
            arrival.replies().finish(null);
        } else if (message.get("params") != null && !(message.get("params") instanceof Map)) {
            refuse(id, ProtocolException.INVALID_PARAMS, "params must be an object", arrival);
        } else {
            PendingRequest request = new PendingRequest(
                    id, message.requireText("method"), message.object("params"), arrival, this, open);
            if (pendingById.putIfAbsent(id, request) == null) {
                request.start(observe(request.raw()));
            } else {
                refuse(id, ProtocolException.INVALID_REQUEST, "A request with this id is still in flight", arrival);
            }
        }
    }

    private List<RequestObserver.Observation> observe(RawRequest request) {
        List<RequestObserver.Observation> observations = new ArrayList<>();
        for (RequestObserver observer : open.observers()) {
            boolean known = dispatcher.find(request.method()) != null
                    || HandshakeAdapter.OWN_METHODS.contains(request.method());
            RequestObserver.ObservedRequest observed = new RequestObserver.ObservedRequest(
                    request.id(),
                    request.method(),
                    known,
                    request.params(),
                    request.sender(),
                    versionOf(request).orElse(null));
            GuardedObservation.begin(observer, observed).ifPresent(observations::add);
        }
        return observations;
    }

    /** A request that is unknown has usually just been answered. */
    private void cancel(@Nullable Object id) {
        PendingRequest request = id == null ? null : pendingById.get(id);
        if (request != null) {
            request.cancel();
        }
    }

    private void refuse(@Nullable Object id, int code, String text, PendingRequest.Arrival arrival) {
        ProtocolException error = new ProtocolException(code, text);
        arrival.replies().fail(error, JsonRpc.error(id, error, sessionHas(ProtocolVersion.Trait.NULL_ERROR_ID)));
    }

    private boolean sessionHas(ProtocolVersion.Trait trait) {
        return handshake.version().filter(version -> version.has(trait)).isPresent();
    }
}
