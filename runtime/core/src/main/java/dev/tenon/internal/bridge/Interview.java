package dev.tenon.internal.bridge;

import dev.tenon.internal.engine.Exchange;
import dev.tenon.internal.json.Trees;
import dev.tenon.internal.question.StateCodec;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCNotification;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCRequest;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Puts the questions of an {@code input_required} result to an older client, as requests from the server. */
final class Interview {
    /** Why there will be no answer. The message is for the client. */
    static final class Unanswered extends Exception {
        private static final long serialVersionUID = 1;

        Unanswered(String message) {
            super(message, null, false, false);
        }
    }

    private final Map<Object, CompletableFuture<Map<String, Object>>> pending = new ConcurrentHashMap<>();

    /** Takes a response from the client. One that nobody waits for is dropped. */
    void accept(Map<String, Object> response) {
        CompletableFuture<Map<String, Object>> waiting =
                response.get("id") instanceof String id ? pending.get(id) : null;
        if (waiting != null) {
            waiting.complete(response);
        }
    }

    /** Asks one question after another, since hosts show one dialog at a time, and returns the results by key. */
    Map<String, Object> conduct(Map<String, Object> requests, Revision revision, Exchange exchange) throws Unanswered {
        Map<String, Object> results = new LinkedHashMap<>();
        for (Map.Entry<String, Object> entry : requests.entrySet()) {
            String method = Trees.text(entry.getValue(), "method");
            Map<String, Object> params = new LinkedHashMap<>(
                    Trees.members(Trees.members(entry.getValue()).get("params")));
            if (revision == Revision.V2025_06_18 && params.containsKey("requestedSchema")) {
                OldForm form = new OldForm(Trees.members(params.get("requestedSchema")));
                params.put("requestedSchema", form.schema());
                results.put(entry.getKey(), form.restore(request(method, params, exchange)));
            } else {
                results.put(entry.getKey(), request(method, params, exchange));
            }
        }
        return results;
    }

    private Map<String, Object> request(String method, Map<String, Object> params, Exchange exchange)
            throws Unanswered {
        // Unique across replicas and restarts, so that a late answer never meets a new question.
        String id = UUID.randomUUID().toString();
        CompletableFuture<Map<String, Object>> reply = new CompletableFuture<>();
        pending.put(id, reply);
        Runnable withdraw = () -> {
            if (pending.remove(id) != null) {
                exchange.out().accept(new JSONRPCNotification(Bridge.CANCELLED, Map.of("requestId", id)));
            }
        };
        exchange.parting().onCancel(() -> reply.cancel(false));
        try {
            // The client can cancel as soon as it sees the question, so listen first; the lock keeps the two in order.
            synchronized (reply) {
                // On the thread that cancels, which is about to close the call's stream.
                exchange.cancellation().onCancel(() -> {
                    synchronized (reply) {
                        if (!reply.isDone()) {
                            withdraw.run();
                            reply.cancel(false);
                        }
                    }
                });
                exchange.out().accept(new JSONRPCRequest(method, id, params));
            }
            Map<String, Object> response = reply.get(StateCodec.LIFETIME.toSeconds(), TimeUnit.SECONDS);
            if (!(response.get("result") instanceof Map)) {
                throw new Unanswered("The client refused " + method + ": "
                        + Trees.members(response.get("error")).getOrDefault("message", "it gave no result"));
            }
            return Trees.members(response.get("result"));
        } catch (CancellationException | ExecutionException | InterruptedException | TimeoutException e) {
            withdraw.run();
            throw new Unanswered("The call ended before the client answered " + method);
        } finally {
            pending.remove(id);
        }
    }
}
