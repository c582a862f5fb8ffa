package dev.tenon.internal.stdio;

import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Has another thread take over the reading when the reader has been in a call for a millisecond or two. Waking one for
 * every call would cost more than a quick call does. It sleeps while no calls come.
 */
final class Standby implements Runnable {
    private static final long TICK_NANOS = 1_000_000;

    private final Threads threads;
    private final Runnable reader;

    /** Odd while nobody is reading. Whoever makes it even is the reader. */
    private final AtomicLong turn = new AtomicLong();

    private volatile @Nullable Thread sleeper;

    Standby(Threads threads, Runnable reader) {
        this.threads = threads;
        this.reader = reader;
    }

    /** The reader calls this before a call, and passes the result to {@link #resume} after it. */
    long leave() {
        long left = turn.incrementAndGet();
        LockSupport.unpark(sleeper);
        return left;
    }

    /** Returns whether this thread is now the reader. */
    boolean resume(long left) {
        return turn.compareAndSet(left, left + 1);
    }

    @Override
    public void run() {
        while (true) {
            long seen = turn.get();
            LockSupport.parkNanos(TICK_NANOS);
            if (turn.get() == seen) {
                if (seen % 2 == 1) {
                    // If the system has no thread to give, the reader goes on after its call.
                    boolean unused = threads.tryStart(new Relief(seen));
                }
                sleepDuring(seen);
            }
        }
    }

    private void sleepDuring(long seen) {
        sleeper = Thread.currentThread();
        while (turn.get() == seen) {
            LockSupport.park();
        }
        sleeper = null;
    }

    private final class Relief implements Runnable {
        private final long left;

        Relief(long left) {
            this.left = left;
        }

        @Override
        public void run() {
            if (resume(left)) {
                reader.run();
            }
        }
    }
}
