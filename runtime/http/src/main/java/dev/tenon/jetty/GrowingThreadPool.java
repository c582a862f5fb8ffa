package dev.tenon.jetty;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.LongAdder;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.eclipse.jetty.util.thread.Scheduler;

/**
 * Adds threads only where they help: when processors are idle, or its threads are blocked or held by long jobs. Jetty's
 * own pool adds one for every job that has to queue. When the processors are full it makes hundreds, which starve the
 * JVM's compiler.
 */
final class GrowingThreadPool extends QueuedThreadPool {
    static final int MIN_THREADS = 8;

    /** While jobs queue, the pool is judged this often. Over less time, a collection would look like blocked threads. */
    private static final Duration INTERVAL = Duration.ofMillis(100);

    /** Below this load, the machine has processors to spare. */
    private static final double FULL_LOAD = 0.8;

    /** Threads that together use less of the processors are mostly blocked. */
    private static final double BUSY_SHARE = 1.0 / 16;

    /** Behind jobs that take this many intervals on average, a quick one such as a health check would wait too long. */
    private static final int LONG_JOB_INTERVALS = 4;

    private final int most;
    private final Scheduler timer;
    private final ProcessorUse use;
    private final LongAdder finishedJobs = new LongAdder();

    /** True at first, so that nothing is scheduled before the timer has started. */
    private final AtomicBoolean checkIsScheduled = new AtomicBoolean(true);

    GrowingThreadPool(int most, int idleMillis, Scheduler timer, ProcessorUse use) {
        super(most, MIN_THREADS, idleMillis);
        this.most = most;
        this.timer = timer;
        this.use = use;
    }

    /** Call this once the server has started, since Jetty sizes its other parts by the full limit. */
    void startSmall() {
        limitTo(MIN_THREADS);
        checkIsScheduled.set(false);
    }

    private synchronized void limitTo(int threads) {
        int fewest = Math.max(MIN_THREADS, getThreadPoolBudget().getLeasedThreads() + 2 * ProcessorUse.PROCESSORS + 1);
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

    @Override
    protected void runJob(Runnable job) {
        try {
            super.runJob(job);
        } finally {
            finishedJobs.increment();
        }
    }

    @Override
    protected boolean evict() {
        boolean ends = super.evict();
        if (ends) {
            lowerLimit();
        }
        return ends;
    }

    /** The limit follows the pool down as idle threads end, so that the next overload finds it small. */
    private synchronized void lowerLimit() {
        limitTo(Math.min(getMaxThreads(), getThreads()) - 1);
    }

    private void checkLaterIfJobsQueue() {
        if (!checkIsScheduled.get() && getQueueSize() > 0 && !checkIsScheduled.getAndSet(true)) {
            schedule(this::beginInterval, Duration.ZERO);
        }
    }

    private void schedule(Runnable step, Duration delay) {
        try {
            timer.schedule(step, delay);
        } catch (OutOfMemoryError full) {
            // The next job tries again.
            checkIsScheduled.set(false);
        }
    }

    private void beginInterval() {
        try {
            finishedJobs.reset();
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
            boolean hasLongJobs = finishedJobs.sum() * LONG_JOB_INTERVALS < getThreads();
            int queued = getQueueSize();
            if (queued == 0) {
                return;
            }
            if (hasIdleProcessors && isBlocked) {
                add(queued);
            } else if (hasIdleProcessors || isBlocked || hasLongJobs) {
                add(Math.min(getThreads(), queued));
            }
        } finally {
            checkIsScheduled.set(false);
            checkLaterIfJobsQueue();
        }
    }

    private void add(int threads) {
        limitTo(getThreads() + threads);
        // Unlike a new maximum, a new minimum makes Jetty start threads for the jobs that are already queued.
        setMinThreads(getMinThreads());
    }
}
