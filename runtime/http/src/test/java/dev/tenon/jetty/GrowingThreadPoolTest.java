package dev.tenon.jetty;

import static com.google.common.truth.Truth.assertThat;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.eclipse.jetty.util.component.ContainerLifeCycle;
import org.eclipse.jetty.util.thread.ScheduledExecutorScheduler;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class GrowingThreadPoolTest {
    private static final int MOST = 10 * ProcessorUse.PROCESSORS + 40;

    private final ContainerLifeCycle parts = new ContainerLifeCycle();
    private final CountDownLatch begun = new CountDownLatch(MOST);
    private final Semaphore mayEnd = new Semaphore(0);
    private final CountDownLatch samples = new CountDownLatch(6);

    @AfterEach
    void stop() throws Exception {
        mayEnd.release(2 * MOST);
        parts.stop();
    }

    @Test
    void growsToItsLimitWhileThreadsAreBlocked() throws Exception {
        GrowingThreadPool pool = withMoreJobsThanThreads(new ProcessorUse());

        assertThat(begun.await(1, TimeUnit.MINUTES)).isTrue();
        assertThat(pool.getThreads()).isEqualTo(MOST);
    }

    @Test
    void growsForBlockedThreadsOnAFullMachineToo() throws Exception {
        withMoreJobsThanThreads(reporting(1, 0));

        assertThat(begun.await(1, TimeUnit.MINUTES)).isTrue();
    }

    @Test
    void growsWhileProcessorsAreIdle() throws Exception {
        withMoreJobsThanThreads(reporting(0.5, 0.5));

        assertThat(begun.await(1, TimeUnit.MINUTES)).isTrue();
    }

    @Test
    void staysSmallWhileItsThreadsFillTheMachine() throws Exception {
        GrowingThreadPool pool = withMoreJobsThanThreads(reporting(1, 0.5));

        assertThat(samples.await(1, TimeUnit.MINUTES)).isTrue();
        assertThat(pool.getThreads()).isLessThan(MOST / 2);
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

    private GrowingThreadPool withMoreJobsThanThreads(ProcessorUse use) throws Exception {
        ScheduledExecutorScheduler timer = new ScheduledExecutorScheduler();
        GrowingThreadPool pool = new GrowingThreadPool(MOST, 60_000, timer, use);
        pool.setReservedThreads(0);
        parts.addBean(pool);
        parts.addBean(timer);
        parts.start();
        pool.startSmall();
        for (int i = 0; i < 2 * MOST; i++) {
            pool.execute(() -> {
                begun.countDown();
                mayEnd.acquireUninterruptibly();
            });
        }
        return pool;
    }
}
