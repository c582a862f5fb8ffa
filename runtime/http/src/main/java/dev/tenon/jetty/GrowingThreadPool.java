package dev.tenon.jetty;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.eclipse.jetty.util.thread.Scheduler;

/**
 * Adds threads only where they help: when processors are idle, or its threads are blocked. Jetty's own pool adds one for
 * every job that has to queue. When the processors are full it makes hundreds, which starve the JVM's compiler.
 */
final class GrowingThreadPool extends QueuedThreadPool {
    static final int MIN_THREADS = 8;

    /** While jobs queue, the pool is judged this often. Over less time, a collection would look like blocked threads. */
    private static final Duration INTERVAL = Duration.ofMillis(100);

    /** Below this load, the machine has processors to spare. */
    private static final double FULL_LOAD = 0.8;

    /** Threads that together use less of the processors are mostly blocked. */
    private static final double BUSY_SHARE = 1.0 / 16;

    private final int most;
    private final Scheduler timer;
    private final ProcessorUse use;

    /** True at first, so that nothing is scheduled before the timer has started. */
    private final AtomicBoolean checkIsDue = new AtomicBoolean(true);

    GrowingThreadPool(int most, int idleMillis, Scheduler timer, ProcessorUse use) {
        super(most, MIN_THREADS, idleMillis);
        this.most = most;
        this.timer = timer;
        this.use = use;
    }

    /** Call this once the server has started, since Jetty sizes its other parts by the full limit. */
    void startSmall() {
        limitTo(MIN_THREADS);
        checkIsDue.set(false);
    }

    private void limitTo(int threads) {
        int fewest = Math.max(MIN_THREADS, getLeasedThreads() + 2 * ProcessorUse.PROCESSORS + 1);
        setMaxThreads(Math.min(most, Math.max(threads, fewest)));
    }

    @Override
    public Thread newThread(Runnable work) {
        return super.newThread(() -> use.count(work));
    }

    @Override
    public void execute(Runnable job) {
        super.execute(job);
        checkLaterIfJobsQueue();
    }

    private void checkLaterIfJobsQueue() {
        if (!checkIsDue.get() && getQueueSize() > 0 && !checkIsDue.getAndSet(true)) {
            schedule(this::beginInterval, Duration.ZERO);
        }
    }

    private void schedule(Runnable step, Duration delay) {
        try {
            timer.schedule(step, delay);
        } catch (OutOfMemoryError full) {
            // The next job tries again.
            checkIsDue.set(false);
        }
    }

    private void beginInterval() {
        try {
            use.sample();
        } finally {
            schedule(this::check, INTERVAL);
        }
    }

    private void check() {
        try {
            ProcessorUse.Sample sample = use.sample();
            boolean hasIdleProcessors = sample.machine() < FULL_LOAD;
            boolean isBlocked = sample.threads() < BUSY_SHARE;
            int queued = getQueueSize();
            if (hasIdleProcessors && isBlocked) {
                add(queued);
            } else {
                add(hasIdleProcessors || isBlocked ? Math.min(getThreads(), queued) : 0);
            }
        } finally {
            checkIsDue.set(false);
            checkLaterIfJobsQueue();
        }
    }

    /** Adding none lets the limit follow the pool down, as idle threads end. */
    private void add(int threads) {
        int before = getThreads();
        limitTo(before + threads);
        // The pool starts a thread only when it is given a job.
        for (int i = Math.min(threads, most - before); i > 0; i--) {
            super.execute(() -> {});
        }
    }
}
