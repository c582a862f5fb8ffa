package dev.tenon.samples.proxy.relay;

import dev.tenon.samples.proxy.http.Reply;
import dev.tenon.samples.proxy.rpc.Log;
import dev.tenon.samples.proxy.rpc.Message;
import dev.tenon.spi.json.JsonObject;
import dev.tenon.spi.protocol.ProtocolException;
import dev.tenon.spi.transport.JsonRpc;
import dev.tenon.spi.transport.Replies;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A client's request in flight. It is settled once: by an answer, or by the client's cancellation. */
final class Call {
    private final Message request;
    private final Replies output;
    private boolean settled;
    private boolean sent;
    private @Nullable Thread worker;
    private @Nullable Reply reply;

    Call(Message request, Replies output) {
        this.request = request;
        this.output = output;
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
            output.send(message.line());
        }
    }

    /** Answers with the app's response. A refusal at the HTTP level may lack the request's id. */
    void answer(Message response) {
        if (Objects.equals(response.id(), request.id())) {
            settle(response.line());
        } else if (response.isError()) {
            settle(JsonRpc.write(new JsonObject().set("id", request.id()).set("error", response.error())));
        } else {
            fail("The app answered with another request's id. The request may have run.");
        }
    }

    void fail(String advice) {
        if (settle(
                JsonRpc.error(request.id(), new ProtocolException(ProtocolException.INTERNAL_ERROR, advice), true))) {
            Log.say(advice);
        }
    }

    /** Ends the call without an answer. True when the app may be working on it. */
    synchronized boolean cancel() {
        return settle(null) && sent;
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

    private synchronized boolean settle(byte @Nullable [] answer) {
        if (settled) {
            return false;
        }
        settled = true;
        output.finish(answer);
        return true;
    }
}
