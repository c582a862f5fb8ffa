package dev.tenon.internal.stdio;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * Bounds the calls that run at once. Further ones wait in a queue rather than in the pipe, so that the cancellations
 * and pings behind them are still read.
 */
final class CallSlots {
    static final int MAX_RUNNING = 256;

    private static final int MAX_WAITING_BYTES = 32 << 20;

    /** About what the objects of a parsed request take, however short its text. */
    private static final int MIN_CALL_BYTES = 1024;

    private record Waiting(Runnable call, int bytes) {}

    private final Deque<Waiting> queue = new ArrayDeque<>();
    private long waitingBytes;
    private int running;

    /** Returns true if the call got a slot and must be passed to {@link #run}. Blocks while the queue is full. */
    synchronized boolean admit(Runnable call, int messageBytes) throws InterruptedException {
        while (waitingBytes >= MAX_WAITING_BYTES) {
            wait();
        }
        if (running < MAX_RUNNING) {
            running++;
            return true;
        }
        Waiting waiting = new Waiting(call, Math.max(messageBytes, MIN_CALL_BYTES));
        queue.add(waiting);
        waitingBytes += waiting.bytes();
        return false;
    }

    /** Runs an admitted call, and then waiting ones in its slot until there are none. */
    void run(Runnable admitted) {
        for (Runnable call = admitted; call != null; call = next()) {
            call.run();
        }
    }

    private synchronized @Nullable Runnable next() {
        Waiting waiting = queue.poll();
        if (waiting == null) {
            running--;
            return null;
        }
        waitingBytes -= waiting.bytes();
        notifyAll();
        return waiting.call();
    }
}
