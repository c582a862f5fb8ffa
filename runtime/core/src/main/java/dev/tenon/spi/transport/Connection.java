package dev.tenon.spi.transport;

import dev.tenon.Caller;
import dev.tenon.spi.protocol.Sender;
import java.util.List;
import java.util.function.Consumer;

/** One client's conversation, at any revision. Every request that it receives ends exactly once. */
public interface Connection {
    int MAX_MESSAGE_BYTES = 16 << 20;

    /**
     * Takes one message or batch. Calls go to the server's own threads. All else is done before this returns, so a
     * handshake or a cancellation takes effect in the order it was sent.
     */
    void receive(IncomingMessage message, Sender sender, Replies replies);

    /**
     * As {@link #receive}, for a thread that runs the calls itself. That saves waking another, and lets them see its
     * thread-local state, as in an application's container.
     *
     * @return the calls, which this thread must run. Each returns once it waits for a stage or an answer, or has a deadline.
     */
    List<Runnable> receiveForThisThread(IncomingMessage message, Sender sender, Replies replies);

    /** Sends a client with a handshake its change notifications, until the returned action is run. */
    Runnable listen(Caller caller, Consumer<byte[]> out);

    /** Whether the client has set a log level or a subscription, which only this object remembers. */
    boolean hasPreferences();

    /** Cancels every request, for a client that has gone. */
    void cancelAll();
}
