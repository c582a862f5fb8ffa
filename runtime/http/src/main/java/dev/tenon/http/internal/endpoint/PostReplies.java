package dev.tenon.http.internal.endpoint;

import dev.tenon.http.internal.guard.Authorization;
import dev.tenon.http.internal.wire.Outlet;
import dev.tenon.internal.connection.Replies;
import dev.tenon.internal.engine.Engine;
import dev.tenon.internal.json.Trees;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCResponse.JSONRPCError;
import io.modelcontextprotocol.modern.McpSchema.ErrorCodes;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Sends what one POST causes as its response, with the status that an error calls for. */
final class PostReplies implements Replies {
    /**
     * A stream has the status 200, but a missing capability must be 400. So the first messages wait this long, in case
     * the method reports that it has begun and then asks what the client cannot answer.
     */
    private static final Duration HOLD = Duration.ofMillis(250);

    private static final int MAX_HELD = 64;

    private final Outlet outlet;
    private final Authorization authorization;
    private final boolean modern;
    private final List<byte[]> held = new ArrayList<>();
    private @Nullable Executor holding;

    /** With an executor, to release them on, the first messages are held. */
    PostReplies(Outlet outlet, Authorization authorization, boolean modern, @Nullable Executor holding) {
        this.outlet = outlet;
        this.authorization = authorization;
        this.modern = modern;
        this.holding = holding;
    }

    @Override
    public synchronized void send(byte[] message) {
        held.add(message);
        if (holding == null || held.size() > MAX_HELD) {
            release();
        } else if (held.size() == 1) {
            CompletableFuture.delayedExecutor(HOLD.toMillis(), TimeUnit.MILLISECONDS, holding)
                    .execute(this::release);
        }
    }

    private synchronized void release() {
        holding = null;
        List<byte[]> due = List.copyOf(held);
        held.clear();
        due.forEach(message -> outlet.event("message", message));
    }

    @Override
    public void finish(byte @Nullable [] answer) {
        if (answer == null) {
            outlet.end();
        } else {
            release();
            outlet.answer(200, Map.of(), answer);
        }
    }

    @Override
    public void fail(JSONRPCError error, byte[] answer) {
        int status = status(error.code());
        if (status == 200) {
            finish(answer);
        } else {
            outlet.answer(
                    status,
                    status == 403
                            ? authorization.challengeFor(
                                    Trees.texts(Trees.members(error.data()).get("scopes")))
                            : Map.of(),
                    answer);
        }
    }

    @Override
    public void onHangUp(Runnable listener) {
        outlet.onHangUp(listener);
    }

    /** An older client takes any status but 200 for a failure of the transport, and 404 for the end of its session. */
    private int status(int code) {
        return switch (code) {
            case Engine.INSUFFICIENT_SCOPE -> 403;
            case ErrorCodes.PARSE_ERROR, ErrorCodes.INVALID_REQUEST -> 400;
            case ErrorCodes.METHOD_NOT_FOUND -> modern ? 404 : 200;
            case ErrorCodes.INVALID_PARAMS,
                    ErrorCodes.HEADER_MISMATCH,
                    ErrorCodes.MISSING_REQUIRED_CLIENT_CAPABILITY,
                    ErrorCodes.UNSUPPORTED_PROTOCOL_VERSION -> modern ? 400 : 200;
            default -> 200;
        };
    }
}
