package dev.tenon.internal.revision;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tenon.Caller;
import dev.tenon.ToolResult;
import dev.tenon.internal.dispatch.Dispatcher;
import dev.tenon.internal.execution.Stages;
import dev.tenon.internal.feature.SubscriptionScopes;
import dev.tenon.internal.notification.NotificationBroadcaster;
import dev.tenon.internal.notification.Subscription;
import dev.tenon.internal.wire.ResultWriter;
import dev.tenon.internal.wire.ServerMessageWriter;
import dev.tenon.spi.json.JsonObject;
import dev.tenon.spi.protocol.ClientCapability;
import dev.tenon.spi.protocol.ClientProfile;
import dev.tenon.spi.protocol.ProtocolException;
import dev.tenon.spi.protocol.ProtocolMethod;
import dev.tenon.spi.protocol.ProtocolRequest;
import dev.tenon.spi.protocol.ProtocolResult;
import dev.tenon.spi.protocol.ProtocolVersion;
import dev.tenon.spi.transport.Session;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Serves one client of a revision that begins with {@code initialize}. It remembers what newer clients send with each request. */
public final class HandshakeAdapter {
    /** The methods that only these revisions have, and that no feature sees. */
    public static final Set<String> OWN_METHODS =
            Set.of("initialize", "ping", "logging/setLevel", "resources/subscribe", "resources/unsubscribe");

    /** A question whose text changes with every run would be asked for ever. */
    private static final int MAX_ROUNDS = 64;

    private final Dispatcher dispatcher;
    private final SubscriptionScopes subscriptionScopes;
    private final SessionPreferences preferences = new SessionPreferences();
    private final InputRequester requester;
    private volatile @Nullable Session session;

    /** Starts with the session that a transport has restored, or with none. */
    public HandshakeAdapter(Dispatcher dispatcher, SubscriptionScopes subscriptionScopes, @Nullable Session session) {
        this.dispatcher = dispatcher;
        this.subscriptionScopes = subscriptionScopes;
        this.requester = new InputRequester(dispatcher.executor().threads());
        this.session = session;
    }

    /** The revision that the handshake agreed on, if there has been one. */
    public Optional<ProtocolVersion> version() {
        Session current = session;
        return current == null ? Optional.empty() : Optional.of(current.version());
    }

    public boolean hasPreferences() {
        return !preferences.areDefault();
    }

    /** Takes the client's response to a request of the server's. */
    public void acceptResponse(JsonObject response) {
        requester.accept(response);
    }

    /** Sends the client its change notifications from the handshake on, until the returned action is run. */
    public Runnable listen(NotificationBroadcaster broadcaster, Caller caller, Consumer<JsonObject> out) {
        Subscription subscription = broadcaster.subscribe(
                new Subscription.Filter(caller, dispatcher.capabilities().lists(), preferences.subscribed(), null),
                notification -> version()
                        .ifPresent(version -> out.accept(new ServerMessageWriter(version).notification(notification))));
        subscription.start();
        return () -> broadcaster.unsubscribe(subscription);
    }

    /** Returns the JSON of the result. A refusal is a {@link ProtocolException}, thrown or as the stage's failure. */
    public CompletionStage<JsonObject> answer(RawRequest raw) {
        if (raw.method().equals("initialize")) {
            return initialize(raw);
        }
        if (raw.method().equals("resources/subscribe")) {
            return subscribe(raw);
        }
        if (raw.method().equals("ping") || preferences.apply(raw.method(), raw.params())) {
            return completedFuture(new JsonObject());
        }
        Session current = session;
        // Discovery is how a client learns the revisions. One whose HTTP header names a revision must repeat it in the
        // body.
        if (raw.method().equals(ProtocolMethod.DISCOVER)
                && (current != null
                        || raw.sender().header("MCP-Protocol-Version").isEmpty())) {
            Session anyone = new Session(ProtocolVersion.latest(), Set.of(), null);
            return dispatcher.dispatch(read(raw, raw.method(), anyone)).thenApply(writer(anyone)::write);
        }
        if (current == null) {
            dispatcher.require(raw.method(), ProtocolVersion.latest());
            throw ProtocolException.invalidParams(
                    "Send initialize first, or name the protocol version in params._meta");
        }
        ProtocolRequest request = read(raw, raw.method(), current);
        return runRounds(dispatcher.dispatch(request), request, raw, 1)
                .handle((result, failure) -> failure == null
                        ? writer(current).write(result)
                        : explain(Stages.unwrap(failure), request, writer(current)));
    }

    private CompletionStage<JsonObject> subscribe(RawRequest raw) {
        Session current = requireNonNullElse(session, new Session(ProtocolVersion.latest(), Set.of(), null));
        List<String> uris = List.of(SessionPreferences.uri(raw.params()));
        return subscriptionScopes.guard(read(raw, raw.method(), current), uris, () -> {
            preferences.apply(raw.method(), raw.params());
            return completedFuture(new JsonObject());
        });
    }

    private CompletionStage<JsonObject> initialize(RawRequest raw) {
        Session agreed = Session.negotiate(raw.params()).orElse(null);
        if (agreed == null) {
            throw ProtocolException.invalidParams("params.protocolVersion is required and must be a string");
        }
        session = agreed;
        return dispatcher
                .dispatch(read(raw, ProtocolMethod.DISCOVER, agreed))
                .thenApply(discovery -> writer(agreed).initializeResult((ProtocolResult.Discovery) discovery));
    }

    private ProtocolRequest read(RawRequest raw, String method, Session current) {
        // A client that takes nothing ahead of the answer cannot be asked anything.
        Set<ClientCapability> capabilities = raw.sender().streams() ? current.capabilities() : Set.of();
        Set<String> extensions = current.showsViews() ? Set.of(ClientProfile.APPS) : Set.of();
        ClientProfile client =
                new ClientProfile(current.version(), current.client(), capabilities, extensions, preferences.level());
        return new ProtocolRequest(raw.id(), method, raw.params(), client, null, raw.exchange(current.version()));
    }

    /** Dispatches the request again with the client's answers, for as long as it asks for input. */
    private CompletionStage<ProtocolResult> runRounds(
            CompletionStage<ProtocolResult> result, ProtocolRequest request, RawRequest raw, int round) {
        return result.thenCompose(outcome -> {
            if (!(outcome instanceof ProtocolResult.InputRequired asking)) {
                return completedFuture(outcome);
            }
            if (round == MAX_ROUNDS) {
                throw new InputRequester.UnansweredException(
                        "The call was still asking questions after " + MAX_ROUNDS + " rounds");
            }
            CompletableFuture<JsonObject> responses = requester
                    .askAll(asking.requests(), request.client().version(), raw)
                    .toCompletableFuture();
            return dispatcher.executor().resumeAfter(request, responses, () -> {
                ProtocolRequest again =
                        request.withRetry(new ProtocolRequest.Retry(Stages.join(responses), asking.state()));
                return runRounds(dispatcher.dispatchHere(again), request, raw, round + 1);
            });
        });
    }

    /** These revisions have no error for a question that cannot be answered. A tool's failure is a result, so that the model reads it. */
    private static JsonObject explain(Throwable failure, ProtocolRequest request, ResultWriter writer) {
        boolean unanswerable = failure instanceof InputRequester.UnansweredException
                || (failure instanceof ProtocolException refused
                        && refused.code() == ProtocolException.MISSING_CLIENT_CAPABILITY);
        if (!unanswerable) {
            throw new CompletionException(failure);
        }
        String message = requireNonNull(failure.getMessage());
        if (!request.method().equals(ProtocolMethod.CALL_TOOL)) {
            throw new ProtocolException(ProtocolException.INTERNAL_ERROR, message);
        }
        return writer.toolResult(ToolResult.error(message));
    }

    private ResultWriter writer(Session current) {
        return new ResultWriter(current.version(), dispatcher.info());
    }
}
