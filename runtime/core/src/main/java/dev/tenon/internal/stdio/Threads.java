package dev.tenon.internal.stdio;

import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Daemon threads that are made on demand, reused, and let go after an idle minute. */
final class Threads implements ThreadFactory {
    private final ThreadPoolExecutor pool;

    /** The caller must never have more than this much work under way. */
    Threads(int max) {
        pool = new ThreadPoolExecutor(0, max, 1, TimeUnit.MINUTES, new SynchronousQueue<>(), this);
    }

    /** Returns false when the system has no thread to give, as under a container's process limit. */
    boolean tryStart(Runnable work) {
        while (true) {
            try {
                pool.execute(work);
                return true;
            } catch (RejectedExecutionException allBusy) {
                // A thread has finished its work, and is on its way back to the pool.
                LockSupport.parkNanos(100_000);
            } catch (OutOfMemoryError noThread) {
                return false;
            }
        }
    }

    @Override
    public Thread newThread(Runnable work) {
        Thread thread = new Thread(work, "tenon-stdio");
        thread.setDaemon(true);
        return thread;
    }
}
