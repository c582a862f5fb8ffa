package dev.tenon.samples.proxy.relay;

import dev.tenon.samples.proxy.http.Reply;
import dev.tenon.samples.proxy.rpc.Log;
import dev.tenon.samples.proxy.rpc.Message;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A client's request in flight. It is settled once: by an answer, or by the client's cancellation. */
final class Call {
    private final Message request;
    private final Output output;
    private final Consumer<Optional<Message>> outcome;
    private boolean settled;
    private boolean sent;
    private @Nullable Thread worker;
    private @Nullable Reply reply;

    Call(Message request, Output output, Consumer<Optional<Message>> outcome) {
        this.request = request;
        this.output = output;
        this.outcome = outcome;
    }

    Message request() {
        return request;
    }

    /** Marks the request as on its way from this thread. False when it was settled before. */
    synchronized boolean begin() {
        if (!settled) {
            worker = Thread.currentThread();
            sent = true;
        }
        return sent;
    }

    /** Registers the reply that {@link #abort} is to close. */
    synchronized Reply reading(Reply reply) throws InterruptedException {
        this.reply = reply;
        if (worker == null) {
            reply.close();
            // JDK 17's body stream can swallow the interrupt, and a subscription would then reconnect for ever.
            throw new InterruptedException();
        }
        return reply;
    }

    /** Passes on what the app says while it works on the request. */
    synchronized void relay(Message message) {
        if (!settled) {
            output.write(message);
        }
    }

    /** Answers with the app's response. A refusal at the HTTP level may lack the request's id. */
    void answer(Message response) {
        if (response.id().equals(request.id())) {
            settle(Optional.of(response));
        } else if (response.isError()) {
            settle(Optional.of(request.error(response.tree().path("error"))));
        } else {
            fail("The app answered with another request's id. The request may have run.");
        }
    }

    void fail(String advice) {
        if (settle(Optional.of(request.error(Message.INTERNAL_ERROR, advice)))) {
            Log.say(advice);
        }
    }

    /** Ends the call without an answer. True when the app may be working on it. */
    synchronized boolean cancel() {
        return settle(Optional.empty()) && sent;
    }

    /** Whether the app is known to have the request. */
    synchronized boolean hasArrived() {
        return reply != null;
    }

    /** Stops the work and closes its connection. */
    synchronized void abort() {
        // In this order: on JDK 17 a blocked read ignores an interrupt unless its stream is closed.
        if (reply != null) {
            reply.close();
        }
        if (worker != null) {
            worker.interrupt();
        }
        worker = null;
    }

    /** Frees the thread for other work. */
    synchronized void end() {
        worker = null;
    }

    private synchronized boolean settle(Optional<Message> answer) {
        if (settled) {
            return false;
        }
        settled = true;
        outcome.accept(answer);
        return true;
    }
}
