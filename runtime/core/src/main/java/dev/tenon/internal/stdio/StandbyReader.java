package dev.tenon.internal.stdio;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Lets the thread that reads messages run a call itself, since waking another thread takes longer than most calls do. A
 * second thread stands by, and takes over the reading when a call turns out to be slow.
 */
final class StandbyReader {
    /** A message behind a slow call is read after one to two of these. */
    private static final long QUICK_CALL_NANOS = TimeUnit.MILLISECONDS.toNanos(1);

    /** Goes up when the reader begins a call and when it is free of it, so it is odd while the reader is busy. */
    private final AtomicLong steps = new AtomicLong();

    private final AtomicReference<@Nullable Thread> standby = new AtomicReference<>();
    private volatile boolean asleep;
    private volatile boolean closed;

    /** Whether a thread stands by. While none does, the reader must leave calls to other threads. */
    boolean isReady() {
        return standby.get() != null;
    }

    /** Says that the reader begins a call, and returns what {@link #endCall} takes. */
    long beginCall() {
        long step = steps.incrementAndGet();
        if (asleep) {
            LockSupport.unpark(standby.get());
        }
        return step;
    }

    /** Returns whether the thread that ran the call is still the reader. */
    boolean endCall(long step) {
        return steps.compareAndSet(step, step + 1);
    }

    /** Waits until this thread has become the reader. It returns false if there is nothing more to read. */
    boolean standBy() {
        standby.set(Thread.currentThread());
        long seen = -1;
        while (!closed) {
            long now = steps.get();
            if (now != seen) {
                seen = now;
                pause();
            } else if (now % 2 == 0) {
                sleepUnlessPast(now);
            } else if (steps.compareAndSet(now, now + 1)) {
                // The slow call may have ended just now, and another thread be standing by already.
                standby.compareAndSet(Thread.currentThread(), null);
                return true;
            }
        }
        return false;
    }

    /** Lets the thread that stands by end. */
    void close() {
        closed = true;
        LockSupport.unpark(standby.get());
    }

    /** A wake-up that was meant for an earlier sleep must not make a quick call look slow. */
    private static void pause() {
        long end = System.nanoTime() + QUICK_CALL_NANOS;
        for (long left = QUICK_CALL_NANOS; left > 0; left = end - System.nanoTime()) {
            LockSupport.parkNanos(left);
        }
    }

    private void sleepUnlessPast(long step) {
        asleep = true;
        if (steps.get() == step && !closed) {
            LockSupport.park();
        }
        asleep = false;
    }
}
