package dev.tenon.spi.transport;

import dev.tenon.spi.protocol.Signal;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gathers the answers to a batch into one array. */
public final class BatchReplies implements Replies {
    private final Replies replies;
    private final List<byte[]> answers = new ArrayList<>();
    private final Signal sent = new Signal();
    private int unfinished;

    public BatchReplies(int size, Replies replies) {
        this.unfinished = size;
        this.replies = replies;
    }

    @Override
    public void send(byte[] message) {
        replies.send(message);
    }

    @Override
    public void ask(byte[] request) {
        replies.ask(request);
    }

    @Override
    public void onHangUp(Runnable listener) {
        replies.onHangUp(listener);
    }

    @Override
    public void serverFailed(Throwable failure) {
        replies.serverFailed(failure);
    }

    /** Runs the listener once the answers are no longer held in memory. */
    public void afterSending(Runnable listener) {
        sent.onFire(listener);
    }

    @Override
    public void finish(byte @Nullable [] answer) {
        synchronized (this) {
            if (answer != null) {
                answers.add(answer);
            }
            if (--unfinished > 0) {
                return;
            }
        }
        try {
            replies.finish(answers.isEmpty() ? null : array());
        } finally {
            sent.fire();
        }
    }

    private byte[] array() {
        ByteBuffer array = ByteBuffer.allocate(
                answers.stream().mapToInt(answer -> answer.length + 1).sum() + 1);
        for (byte[] answer : answers) {
            array.put((byte) (array.position() == 0 ? '[' : ',')).put(answer);
        }
        answers.clear();
        return array.put((byte) ']').array();
    }
}
