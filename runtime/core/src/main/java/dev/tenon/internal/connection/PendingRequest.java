package dev.tenon.internal.connection;

import static java.util.Objects.requireNonNull;

import dev.tenon.internal.execution.Stages;
import dev.tenon.internal.revision.RawRequest;
import dev.tenon.spi.json.JsonObject;
import dev.tenon.spi.log.InternalErrors;
import dev.tenon.spi.protocol.Execution;
import dev.tenon.spi.protocol.ProtocolException;
import dev.tenon.spi.protocol.ProtocolMethod;
import dev.tenon.spi.protocol.RequestObserver;
import dev.tenon.spi.protocol.Sender;
import dev.tenon.spi.protocol.Signal;
import dev.tenon.spi.transport.BatchReplies;
import dev.tenon.spi.transport.JsonRpc;
import dev.tenon.spi.transport.Replies;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** A request that has not been answered. It ends once: by its answer, by cancellation, or because the server stops. */
final class PendingRequest implements Execution {
    /** How often an error is tried again, a twentieth of a second apart, while the heap is full. */
    private static final int ATTEMPTS_WITHOUT_MEMORY = 600;

    /** The connection that a request came on. */
    interface Owner {
        /** Returns the JSON of the result. */
        CompletionStage<JsonObject> answer(RawRequest request);

        /** Returns the error as the request's revision has it. */
        ProtocolException forRevision(RawRequest request, ProtocolException error);

        /** Frees the request's id. */
        void release(PendingRequest request);
    }

    /**
     * How a message arrived.
     *
     * @param requestThread the transport's own thread, if calls are to run there
     */
    record Arrival(
            Sender sender,
            Replies replies,
            int messageBytes,
            @Nullable Executor requestThread) {}

    private final RawRequest request;
    private final Arrival arrival;
    private final Owner owner;
    private final OpenRequests open;
    private final List<RequestObserver.Observation> observations = new ArrayList<>();
    private final AtomicBoolean claimed = new AtomicBoolean();
    private final CompletableFuture<Boolean> started = new CompletableFuture<>();
    private volatile boolean requestThreadTaken;
    private volatile boolean begunWrite;

    PendingRequest(Object id, String method, JsonObject params, Arrival arrival, Owner owner, OpenRequests open) {
        this.request =
                new RawRequest(id, method, params, arrival.sender(), new Signal(), new Signal(), this::send, this);
        this.arrival = arrival;
        this.owner = owner;
        this.open = open;
    }

    RawRequest raw() {
        return request;
    }

    Replies replies() {
        return arrival.replies();
    }

    /** Enters the request among the server's, and starts on its answer. */
    void start(List<RequestObserver.Observation> begun) {
        observations.addAll(begun);
        open.unfinished().add();
        open.requests().add(this);
        replies().onHangUp(this::hungUp);
        try {
            answer().whenComplete(this::finishGuarded);
        } catch (Throwable failure) {
            lastResort(failure);
        } finally {
            started.complete(true);
        }
    }

    private CompletionStage<JsonObject> answer() {
        try {
            return owner.answer(request);
        } catch (Throwable failure) {
            return CompletableFuture.failedFuture(failure);
        }
    }

    @Override
    public int messageBytes() {
        return arrival.messageBytes();
    }

    @Override
    public @Nullable Executor takeRequestThread() {
        boolean taken = requestThreadTaken;
        requestThreadTaken = true;
        return taken ? null : arrival.requestThread();
    }

    @Override
    public void run(Runnable work) {
        // If the work ended before start() had returned, the thread that reads messages would send the answer, and
        // could block.
        started.join();
        try {
            // Guarded inside too, so that a failure of the work is not taken for an observer's.
            Runnable observed = observations.isEmpty() ? work : () -> runGuarded(work);
            for (int i = 0; i < observations.size(); i++) {
                RequestObserver.Observation observation = observations.get(i);
                Runnable inner = observed;
                observed = () -> observation.run(inner);
            }
            observed.run();
        } catch (Throwable failure) {
            lastResort(failure);
        }
    }

    @Override
    public Runnable beginWrite() {
        begunWrite = true;
        open.unfinished().add();
        return open.unfinished()::remove;
    }

    boolean hasBegunWrite() {
        return begunWrite;
    }

    /** Even a failure to report a failure leaves no request unanswered. The way here must need no memory. */
    private void lastResort(Throwable failure) {
        if (Stages.unwrap(failure) instanceof OutOfMemoryError) {
            abort(
                    begunWrite
                            ? "The server ran out of memory. The tool may have acted, so check before you repeat the call."
                            : "The server ran out of memory");
        } else {
            replies().serverFailed(failure);
            abort("Internal error");
        }
    }

    private void runGuarded(Runnable work) {
        try {
            work.run();
        } catch (Throwable failure) {
            lastResort(failure);
        }
    }

    /** A stage would swallow whatever its callback throws. */
    private void finishGuarded(@Nullable JsonObject result, @Nullable Throwable thrown) {
        try {
            finish(result, thrown);
        } catch (Throwable failure) {
            lastResort(failure);
        }
    }

    private void finish(@Nullable JsonObject result, @Nullable Throwable thrown) {
        if (claimed.get()) {
            return;
        }
        if (result != null) {
            succeed(result);
            return;
        }
        Throwable failure = Stages.unwrap(requireNonNull(thrown));
        if (!(failure instanceof ProtocolException refused)) {
            abort(
                    begunWrite
                            ? InternalErrors.reportLostResult(request.method(), failure)
                            : InternalErrors.report(request.method(), failure));
            return;
        }
        ProtocolException error = owner.forRevision(request, refused);
        if (claim()) {
            deliverError(error.code(), error.getMessage(), error.data());
        }
    }

    private void succeed(JsonObject result) {
        Runnable freeMemory =
                open.replyBudget().reserve(request.sender(), result, !(replies() instanceof BatchReplies));
        if (freeMemory == null) {
            abort("The server has too little memory for so many large results at once. "
                    + (begunWrite
                            ? "The tool ran, and anything that it changed stays changed."
                            : "Try again, with fewer calls at a time."));
            return;
        }
        try {
            byte[] answer = JsonRpc.result(request.id(), result);
            if (claim()) {
                deliver(result, null, answer);
            }
        } catch (RuntimeException | OutOfMemoryError | StackOverflowError failure) {
            abort(
                    request.method().equals(ProtocolMethod.CALL_TOOL)
                            ? InternalErrors.reportLostResult(request.method(), failure)
                            : InternalErrors.report(request.method(), failure));
        } finally {
            if (replies() instanceof BatchReplies batch) {
                batch.afterSending(freeMemory);
            } else {
                freeMemory.run();
            }
        }
    }

    private void send(JsonObject message) {
        // A cancelled call may still withdraw its question, so that the host closes the dialog.
        if (!claimed.get() || RawRequest.CANCELLED.equals(message.get("method"))) {
            try {
                if (message.containsKey("id")) {
                    replies().ask(JsonRpc.write(message));
                } else {
                    replies().send(JsonRpc.write(message));
                }
            } catch (Throwable failure) {
                abort(InternalErrors.report(request.method(), failure));
            }
        }
    }

    /** Without a handshake, hanging up is how a client cancels. With one, it must not count as that. */
    private void hungUp() {
        if (request.namesVersion()) {
            cancel();
        }
        closeInput();
    }

    /** Ends the request without an answer. */
    void cancel() {
        if (claim()) {
            signalCancellation();
            deliver(null, null, null);
        }
    }

    void closeInput() {
        request.inputClosed().fire();
    }

    void signalCancellation() {
        request.cancellation().fire();
    }

    /** Wins the right to end the request. Its id is free again before the client can see the answer. */
    boolean claim() {
        if (claimed.getAndSet(true)) {
            return false;
        }
        open.requests().remove(this);
        owner.release(this);
        return true;
    }

    /** Ends a request that the caller has claimed. */
    void answerStopped() {
        deliverError(
                ProtocolException.INTERNAL_ERROR,
                "The server stopped before the request finished"
                        + (begunWrite ? ". The tool may have acted, so check before you repeat the call." : ""),
                null);
    }

    /** Ends the request with an internal error, and stops whatever still works on it. */
    private void abort(String message) {
        if (claim()) {
            try {
                signalCancellation();
            } finally {
                deliverError(ProtocolException.INTERNAL_ERROR, message, null);
            }
        }
    }

    private void deliverError(int code, String message, @Nullable JsonObject data) {
        ProtocolException error = null;
        byte[] answer = null;
        for (int attempt = 0; answer == null && attempt < ATTEMPTS_WITHOUT_MEMORY; attempt++) {
            try {
                error = new ProtocolException(code, message, JsonObject.from(data));
                answer = JsonRpc.error(request.id(), error, false);
            } catch (OutOfMemoryError full) {
                // Other calls are failing too, and give their memory back.
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(50));
            }
        }
        deliver(null, error, answer);
    }

    private void deliver(@Nullable JsonObject result, @Nullable ProtocolException error, byte @Nullable [] answer) {
        try {
            for (int i = 0; i < observations.size(); i++) {
                observations.get(i).end(result, error);
            }
        } finally {
            try {
                if (error != null && answer != null) {
                    replies().fail(error, answer);
                } else {
                    replies().finish(answer);
                }
            } finally {
                open.unfinished().remove();
            }
        }
    }
}
