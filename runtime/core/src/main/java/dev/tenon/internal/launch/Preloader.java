package dev.tenon.internal.launch;

import dev.tenon.internal.log.Logs;
import dev.tenon.spi.codec.Codecs;
import dev.tenon.spi.codec.Fields;
import java.util.concurrent.atomic.AtomicBoolean;
import reactor.core.publisher.Hooks;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Operators;
import tools.jackson.core.json.UTF8JsonGenerator;

/**
 * Loads what a first call needs on other cores, once in a process, while the main thread loads Jackson and reads the
 * catalog. Nothing waits for it.
 */
public final class Preloader {
    private static final AtomicBoolean LINKED = new AtomicBoolean();
    private static final AtomicBoolean RUN = new AtomicBoolean();

    private Preloader() {}

    /** Verifies the costliest classes: {@code Mono} alone loads over a hundred operators that never run. */
    public static void linkLibraries() {
        if (!LINKED.getAndSet(true)) {
            start(new Linking());
        }
    }

    /** Starts the {@link DryRun}, unless the application has its own logging, which may print Reactor's start on stdout. */
    public static void runEngine() {
        if (!RUN.getAndSet(true) && Logs.goToStderr()) {
            start(new DryRun());
        }
    }

    private static void start(Runnable work) {
        Thread thread = new Thread(work, "tenon-preload");
        thread.setDaemon(true);
        try {
            thread.start();
        } catch (OutOfMemoryError noThread) {
            // The classes load when they are used.
        }
    }

    private static final class Linking implements Runnable {
        @Override
        public void run() {
            link(Mono.class);
            link(Hooks.class);
            link(Operators.class);
            link(UTF8JsonGenerator.class);
            link(Fields.class);
            link(Codecs.class);
        }

        /** Reflection links a class without initialising it, so it cannot race with the application's set-up. */
        private static void link(Class<?> type) {
            Object unused = type.getConstructors();
        }
    }
}
