package dev.tenon.internal.connection;

import org.jspecify.annotations.Nullable;

/** Takes what one incoming message causes, as UTF-8 JSON on one line. Any thread may call it. */
public interface Replies {
    /** Sends a message ahead of the answer, such as progress. */
    void send(byte[] message);

    /** Called once, last. There is no answer to a notification or to a cancelled request. */
    void finish(byte @Nullable [] answer);
}
