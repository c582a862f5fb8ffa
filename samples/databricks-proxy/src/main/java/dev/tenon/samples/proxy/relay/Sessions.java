package dev.tenon.samples.proxy.relay;

import static java.util.Objects.requireNonNullElse;

import dev.tenon.samples.proxy.http.Cursor;
import dev.tenon.samples.proxy.http.Endpoint;
import dev.tenon.samples.proxy.http.Reply;
import dev.tenon.samples.proxy.rpc.Failure;
import dev.tenon.samples.proxy.rpc.Log;
import dev.tenon.samples.proxy.rpc.Message;
import dev.tenon.spi.transport.Replies;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Opens the client's session, and opens it again as it was when the app has lost it, as on every deployment. */
final class Sessions implements Listener.Recovery {
    static final String INITIALIZED = "notifications/initialized";

    private final Endpoint endpoint;
    private final Replies output;

    /** The requests that gave the session its log level and subscriptions. */
    private final Map<String, Message> settings = new ConcurrentHashMap<>();

    private @Nullable Message initialize;
    private Session current = Session.NONE;
    private volatile Session newest = Session.NONE;
    private @Nullable Listener listener;

    Sessions(Endpoint endpoint, Replies output) {
        this.endpoint = endpoint;
        this.output = output;
    }

    /** The session for a new request. Waits while one is being opened. */
    synchronized Session current() {
        return current;
    }

    /** The last session that the app began, even if it is not yet ready. */
    Session newest() {
        return newest;
    }

    /** Sends the client's own {@code initialize}, and returns the response. */
    synchronized Message open(Message request) throws Failure, InterruptedException {
        Message response = handshake(request);
        if (!response.isError()) {
            initialize = request;
            current = newest;
            settings.clear();
        }
        return response;
    }

    /** The session that replaces a lost one. Callers that lost the same session share it. */
    @Override
    public synchronized Session reopen(Session lost) throws Failure, InterruptedException {
        if (!current.equals(lost) || initialize == null) {
            return current;
        }
        Message response = handshake(initialize);
        if (response.isError() || !newest.version().equals(lost.version())) {
            throw new Failure("The app lost the session, and will not open another at revision " + lost.version()
                    + ". Reconnect this server in your MCP host.");
        }
        replay(Message.notification(INITIALIZED), newest);
        restore(newest);
        current = newest;
        listen();
        Log.say("The app had lost the session, so a new one was opened.");
        // The usual cause is a deployment, which may have changed what the app offers.
        for (String list : List.of("tools", "prompts", "resources")) {
            if (response.result().object("capabilities").object(list).isTrue("listChanged")) {
                output.send(Message.notification("notifications/" + list + "/list_changed")
                        .line());
            }
        }
        return current;
    }

    @Override
    public void restore(Session session) throws Failure, InterruptedException {
        for (Message setting : settings.values()) {
            replay(Message.request(UUID.randomUUID().toString(), setting.method(), setting.params()), session);
        }
    }

    /** Notes a request that succeeded, if a later session will need it too. */
    void remember(Message request) {
        String uri = "uri " + request.params().get("uri");
        switch (request.method()) {
            case "logging/setLevel" -> settings.put("level", request);
            case "resources/subscribe" -> settings.put(uri, request);
            case "resources/unsubscribe" -> settings.remove(uri);
            default -> {}
        }
    }

    /** Opens the current session's stream for messages that belong to no request. */
    synchronized void listen() {
        if (listener != null) {
            listener.stop();
        }
        listener = new Listener(endpoint, current, output, this);
        listener.start();
    }

    private Message handshake(Message request) throws Failure, InterruptedException {
        try (Reply reply = endpoint.post(request, Map.of(), true)) {
            Session before = newest;
            Session begun = new Session(
                    before.number() + 1, reply.header("Mcp-Session-Id").orElse(""), "");
            if (reply.isSuccess()) {
                newest = begun;
            }
            Message response = reply.read(
                            new Cursor(),
                            message -> output.send(begun.toClient(message).line()))
                    .orElseThrow(() -> endpoint.explain(reply));
            newest = response.isError()
                    ? before
                    : new Session(
                            begun.number(),
                            begun.id(),
                            requireNonNullElse(response.result().text("protocolVersion"), ""));
            return response;
        }
    }

    /** The client has had its answer to this message, so only a failure of HTTP matters. */
    private void replay(Message message, Session session) throws Failure, InterruptedException {
        try (Reply reply = endpoint.post(message, session.headers(), true)) {
            if (!reply.isSuccess()) {
                throw endpoint.explain(reply);
            }
            reply.read(
                    new Cursor(), other -> output.send(session.toClient(other).line()));
        }
    }
}
