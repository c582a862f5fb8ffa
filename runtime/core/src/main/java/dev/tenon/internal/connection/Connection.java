package dev.tenon.internal.connection;

import dev.tenon.Caller;
import dev.tenon.internal.bridge.Bridge;
import dev.tenon.internal.bridge.Revision;
import dev.tenon.internal.bridge.Session;
import dev.tenon.internal.engine.Engine;
import dev.tenon.internal.engine.Peer;
import dev.tenon.internal.json.Trees;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCRequest;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCResponse.JSONRPCError;
import io.modelcontextprotocol.modern.McpSchema.ErrorCodes;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One client's conversation, at any revision. A transport hands it each message with the place for the replies, and
 * chooses the threads that run the calls.
 */
public final class Connection {
    public static final int MAX_MESSAGE_BYTES = 16 << 20;

    private static final int MAX_BATCH_SIZE = 1000;

    private final Bridge bridge;
    private final InFlight inFlight;

    /** Starts with the session that a transport has restored, or with none. */
    public Connection(Engine engine, @Nullable Session session) {
        this.bridge = new Bridge(engine, session);
        this.inFlight = new InFlight(bridge);
    }

    /**
     * Reads one message or batch. Whatever runs none of the user's code is done before this returns, so a handshake or
     * a cancellation takes effect in the order it was sent.
     *
     * @return the calls, each of which the transport must run once. They may block, and never throw.
     */
    public List<Runnable> receive(Incoming incoming, Peer peer, Replies replies) {
        JSONRPCError fault = incoming.fault();
        if (fault != null) {
            return refuse(incoming.faultyId(), fault.code(), fault.message(), replies);
        }
        return incoming.json() instanceof List<?> batch
                ? receiveBatch(batch, peer, replies)
                : receiveOne(incoming.json(), peer, replies);
    }

    /** Sends an older client its change notices, until the returned action is run. */
    public Runnable listen(Caller caller, Consumer<byte[]> out) {
        return bridge.listen(caller, out);
    }

    /** Whether an older client has set a log level or a subscription, which only this object remembers. */
    public boolean hasPreferences() {
        return !bridge.preferences().areDefault();
    }

    /** Cancels every request, for a client that has gone. */
    public void cancelAll() {
        inFlight.cancelAll();
    }

    /** Answers a message that the transport did not keep, for being over the limit or too large for the heap. */
    public void refuseOversize(Envelope envelope, Replies replies) {
        String text = "The message is too large. The limit is " + (MAX_MESSAGE_BYTES >> 20) + " MiB, memory allowing.";
        refuse(envelope.id(), ErrorCodes.INVALID_REQUEST, text, replies);
    }

    /**
     * Ends subscriptions and open questions, and waits this long for the other answers. It then cancels what is left,
     * answers it, and briefly lets it unwind.
     */
    public static void drain(Collection<Connection> connections, Duration grace) throws InterruptedException {
        InFlight.drain(
                connections.stream().map(connection -> connection.inFlight).toList(), grace);
    }

    private List<Runnable> receiveBatch(List<?> messages, Peer peer, Replies replies) {
        Session session = bridge.session();
        if (session == null || session.revision() != Revision.V2025_03_26) {
            return refuse(null, ErrorCodes.INVALID_REQUEST, "Only revision 2025-03-26 has batches", replies);
        }
        if (messages.isEmpty() || messages.size() > MAX_BATCH_SIZE) {
            String text = "A batch must hold 1 to " + MAX_BATCH_SIZE + " messages";
            return refuse(null, ErrorCodes.INVALID_REQUEST, text, replies);
        }
        // Such a request would pass by the header checks and stream limits of HTTP, which judge single messages.
        if (messages.stream().anyMatch(message -> new Incoming(message, null, null).namesRevision())) {
            return refuse(
                    null,
                    ErrorCodes.INVALID_REQUEST,
                    "A request that names its revision cannot be in a batch",
                    replies);
        }
        Batch batch = new Batch(messages.size(), replies);
        List<Runnable> calls = new ArrayList<>();
        for (Object message : messages) {
            calls.addAll(receiveOne(message, peer, batch));
        }
        return calls;
    }

    private List<Runnable> receiveOne(@Nullable Object json, Peer peer, Replies replies) {
        Map<String, Object> message = Trees.members(json);
        Object id = message.get("id");
        if (!message.containsKey("method") && (message.containsKey("result") || message.containsKey("error"))) {
            bridge.acceptResponse(message);
            // Answering a response could start an endless exchange of errors.
            replies.finish(null);
            return List.of();
        }
        String fault = fault(json);
        if (fault != null) {
            return refuse(id, ErrorCodes.INVALID_REQUEST, fault, replies);
        }
        String method = Trees.text(message, "method");
        Object params = message.get("params");
        if (id == null) {
            if (method.equals(Bridge.CANCELLED)) {
                inFlight.cancel(Trees.members(params).get("requestId"));
            }
            replies.finish(null);
            return List.of();
        }
        if (params != null && !(params instanceof Map)) {
            return refuse(id, ErrorCodes.INVALID_PARAMS, "params must be an object", replies);
        }
        Runnable work = inFlight.add(new JSONRPCRequest(method, id, params), peer, replies);
        if (work == null) {
            return refuse(id, ErrorCodes.INVALID_REQUEST, "A request with this id is still in flight", replies);
        }
        if (Engine.runsUserCode(method)) {
            return List.of(work);
        }
        work.run();
        return List.of();
    }

    private static @Nullable String fault(@Nullable Object json) {
        if (!(json instanceof Map<?, ?> message)) {
            return "A message must be a JSON object";
        }
        if (!"2.0".equals(message.get("jsonrpc"))) {
            return "jsonrpc must be \"2.0\"";
        }
        if (!(message.get("method") instanceof String)) {
            return "method is required and must be a string";
        }
        return message.containsKey("id") && !isId(message.get("id")) ? "id must be a string or a 64-bit integer" : null;
    }

    private static boolean isId(@Nullable Object id) {
        return id instanceof String || id instanceof Integer || id instanceof Long;
    }

    private List<Runnable> refuse(@Nullable Object id, int code, String text, Replies replies) {
        Map<String, @Nullable Object> answer = new LinkedHashMap<>();
        answer.put("jsonrpc", "2.0");
        Session session = bridge.session();
        if (isId(id) || id instanceof BigInteger || id instanceof BigDecimal) {
            answer.put("id", id);
        } else if (session != null && session.revision().isBefore(Revision.V2025_11_25)) {
            // JSON-RPC spells an unknown id as null. Later revisions leave it out.
            answer.put("id", null);
        }
        answer.put("error", Trees.object("code", code, "message", text));
        replies.fail(new JSONRPCError(code, text), Trees.write(answer));
        return List.of();
    }
}
