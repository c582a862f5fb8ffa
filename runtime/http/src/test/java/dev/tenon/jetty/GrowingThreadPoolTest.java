package dev.tenon.jetty;

import static com.google.common.truth.Truth.assertThat;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.eclipse.jetty.util.component.ContainerLifeCycle;
import org.eclipse.jetty.util.thread.ScheduledExecutorScheduler;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class GrowingThreadPoolTest {
    private static final int MOST = 20 * ProcessorUse.PROCESSORS + 100;
    private static final int NEVER_IDLE = 60_000;

    private final ContainerLifeCycle parts = new ContainerLifeCycle();
    private final CountDownLatch begun = new CountDownLatch(MOST);
    private final Semaphore mayEnd = new Semaphore(0);
    private final CountDownLatch samples = new CountDownLatch(12);

    @AfterEach
    void stop() throws Exception {
        mayEnd.release(2 * MOST);
        parts.stop();
    }

    @Test
    void growsToItsLimitWhileThreadsAreBlocked() throws Exception {
        GrowingThreadPool pool = start(new ProcessorUse(), NEVER_IDLE);

        fillWithLongJobs(pool);

        assertThat(pool.getThreads()).isEqualTo(MOST);
    }

    @Test
    void growsForLongJobsThoughSomeOfThemFillTheMachine() throws Exception {
        GrowingThreadPool pool = start(reporting(1, 1), NEVER_IDLE);

        fillWithLongJobs(pool);

        assertThat(pool.getThreads()).isEqualTo(MOST);
    }

    @Test
    void growsForQuickJobsThatBlockOnAFullMachine() throws Exception {
        assertThat(threadsAfterQuickJobs(reporting(1, 0))).isEqualTo(MOST);
    }

    @Test
    void growsForQuickJobsWhileProcessorsAreIdle() throws Exception {
        assertThat(threadsAfterQuickJobs(reporting(0.5, 0.5))).isEqualTo(MOST);
    }

    @Test
    void staysSmallWhileQuickJobsFillTheMachine() throws Exception {
        assertThat(threadsAfterQuickJobs(reporting(1, 0.5))).isLessThan(MOST / 2);
    }

    @Test
    void isSmallAgainOnceItsThreadsHaveBeenIdle() throws Exception {
        GrowingThreadPool pool = start(new ProcessorUse(), 100);
        int limitAtStart = pool.getMaxThreads();
        fillWithLongJobs(pool);

        mayEnd.release(2 * MOST);
        long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(1);
        while (pool.getThreads() > GrowingThreadPool.MIN_THREADS && deadline - System.nanoTime() > 0) {
            Thread.sleep(10);
        }

        assertThat(pool.getMaxThreads()).isEqualTo(limitAtStart);
    }

    @Test
    void leavesRoomForReservedThreads() throws Exception {
        int reserved = 4 * ProcessorUse.PROCESSORS + 10;

        assertThat(start(new ProcessorUse(), NEVER_IDLE, reserved).getMaxThreads())
                .isGreaterThan(reserved);
    }

    private ProcessorUse reporting(double machine, double threads) {
        return new ProcessorUse() {
            @Override
            synchronized Sample sample() {
                samples.countDown();
                return new Sample(machine, threads);
            }
        };
    }

    private GrowingThreadPool start(ProcessorUse use, int idleMillis) throws Exception {
        return start(use, idleMillis, 0);
    }

    private GrowingThreadPool start(ProcessorUse use, int idleMillis, int reservedThreads) throws Exception {
        ScheduledExecutorScheduler timer = new ScheduledExecutorScheduler();
        GrowingThreadPool pool = new GrowingThreadPool(MOST, idleMillis, timer, use);
        pool.setReservedThreads(reservedThreads);
        pool.setMaxEvictCount(MOST);
        parts.addBean(pool);
        parts.addBean(timer);
        parts.start();
        pool.startSmall();
        return pool;
    }

    private void fillWithLongJobs(GrowingThreadPool pool) throws InterruptedException {
        for (int i = 0; i < 2 * MOST; i++) {
            pool.execute(() -> {
                begun.countDown();
                mayEnd.acquireUninterruptibly();
            });
        }
        assertThat(begun.await(1, TimeUnit.MINUTES)).isTrue();
    }

    /** Keeps jobs queued until the pool has been judged several times. */
    private int threadsAfterQuickJobs(ProcessorUse use) throws Exception {
        GrowingThreadPool pool = start(use, NEVER_IDLE);
        for (int i = 0; i < 2 * MOST; i++) {
            repeatQuickJob(pool);
        }
        assertThat(samples.await(1, TimeUnit.MINUTES)).isTrue();
        return pool.getThreads();
    }

    private void repeatQuickJob(GrowingThreadPool pool) {
        pool.execute(() -> {
            if (samples.getCount() > 0) {
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(2));
                repeatQuickJob(pool);
            }
        });
    }
}
