package dev.tenon.internal.connection;

import dev.tenon.internal.bridge.Bridge;
import dev.tenon.internal.engine.Cancellation;
import dev.tenon.internal.engine.InternalErrors;
import dev.tenon.internal.mapper.LeanMapper;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCMessage;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCRequest;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCResponse;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCResponse.JSONRPCError;
import io.modelcontextprotocol.modern.McpSchema.ErrorCodes;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One client's unanswered requests. Each ends once: by its answer, by cancellation, or by the server stopping. */
final class InFlight {
    private static final Duration TIME_TO_UNWIND = Duration.ofSeconds(1);

    private final Bridge bridge;
    private final Map<Object, Request> requests = new ConcurrentHashMap<>();

    /** Counts answers that are owed and methods that are running: a cancelled write may still be under way. */
    private final Tally unfinished = new Tally();

    InFlight(Bridge bridge) {
        this.bridge = bridge;
    }

    /** Returns the work of answering a request, or null if its id is in use. */
    @Nullable
    Runnable add(JSONRPCRequest message, Replies replies) {
        Request request = new Request(message, replies);
        unfinished.add();
        if (requests.putIfAbsent(message.id(), request) != null) {
            unfinished.remove();
            return null;
        }
        return request;
    }

    /** A request that is unknown has usually just been answered. */
    void cancel(@Nullable Object id) {
        Request request = id == null ? null : requests.get(id);
        if (request != null) {
            request.abort(null);
        }
    }

    void drain(Duration grace) throws InterruptedException {
        if (!unfinished.awaitZero(grace)) {
            Patience.run(TIME_TO_UNWIND, this::abortAll);
            unfinished.awaitZero(TIME_TO_UNWIND);
        }
    }

    /** Stops all before answering any, since the client may have stopped reading. */
    private void abortAll() {
        List<Request> stopped = new ArrayList<>();
        for (Request request : requests.values()) {
            if (request.claim()) {
                stopped.add(request);
            }
        }
        stopped.forEach(request -> request.cancellation.cancel());
        for (Request request : stopped) {
            request.deliver(request.error("The server stopped before the request finished"));
        }
    }

    private final class Request implements Runnable, Consumer<JSONRPCMessage> {
        private final JSONRPCRequest message;
        private final Replies replies;
        private final Cancellation cancellation = new Cancellation();
        private volatile boolean ended;

        Request(JSONRPCRequest message, Replies replies) {
            this.message = message;
            this.replies = replies;
        }

        @Override
        public void run() {
            unfinished.add();
            try {
                if (!ended) {
                    bridge.handle(message, cancellation, this);
                }
            } catch (Throwable failure) {
                fail(failure);
            } finally {
                unfinished.remove();
            }
        }

        @Override
        public void accept(JSONRPCMessage reply) {
            if (ended) {
                return;
            }
            try {
                byte[] json = LeanMapper.INSTANCE.writeValueAsBytes(reply);
                if (!(reply instanceof JSONRPCResponse)) {
                    replies.send(json);
                } else if (claim()) {
                    deliver(json);
                }
            } catch (Throwable failure) {
                fail(failure);
            }
        }

        private void fail(Throwable failure) {
            abort(error(InternalErrors.report(message.method(), failure)));
        }

        void abort(byte @Nullable [] answer) {
            if (claim()) {
                cancellation.cancel();
                deliver(answer);
            }
        }

        /** Wins the right to end the request. Its id is free again before the client can see the answer. */
        boolean claim() {
            boolean won = requests.remove(message.id(), this);
            ended = true;
            return won;
        }

        void deliver(byte @Nullable [] answer) {
            try {
                replies.finish(answer);
            } finally {
                unfinished.remove();
            }
        }

        byte[] error(String text) {
            return LeanMapper.INSTANCE.writeValueAsBytes(
                    JSONRPCResponse.error(message.id(), new JSONRPCError(ErrorCodes.INTERNAL_ERROR, text)));
        }
    }
}
