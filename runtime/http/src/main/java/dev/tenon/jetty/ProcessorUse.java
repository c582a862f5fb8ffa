package dev.tenon.jetty;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Measures how much of the processors the machine, and some of its threads, have used. */
class ProcessorUse {
    static final int PROCESSORS = Runtime.getRuntime().availableProcessors();

    /** Shares from 0 to 1. One that the JVM cannot tell is at most 0. In a container, the machine is its quota. */
    record Sample(double machine, double threads) {}

    private final Map<Thread, Long> nanosByThread = new ConcurrentHashMap<>();
    private long lastSampled = System.nanoTime();

    /** Runs a thread's whole work, and counts it among the threads. */
    void count(Runnable work) {
        nanosByThread.put(Thread.currentThread(), 0L);
        try {
            work.run();
        } finally {
            nanosByThread.remove(Thread.currentThread());
        }
    }

    /** Returns the use since the last sample. */
    synchronized Sample sample() {
        try {
            return measure();
        } catch (RuntimeException | LinkageError cannotTell) {
            // A linked runtime may lack jdk.management, and some JVMs fail to read a container's limits.
            return new Sample(0, 0);
        }
    }

    @SuppressWarnings("deprecation") // Java 17 lacks Thread.threadId.
    private Sample measure() {
        ThreadMXBean clocks = ManagementFactory.getThreadMXBean();
        long used = 0;
        for (Thread thread : List.copyOf(nanosByThread.keySet())) {
            long total = clocks.getThreadCpuTime(thread.getId());
            Long before = nanosByThread.replace(thread, total);
            used += before == null ? 0 : Math.max(0, total - before);
        }
        long now = System.nanoTime();
        double threads = used / ((double) PROCESSORS * Math.max(1, now - lastSampled));
        lastSampled = now;
        return new Sample(((OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean()).getCpuLoad(), threads);
    }
}
