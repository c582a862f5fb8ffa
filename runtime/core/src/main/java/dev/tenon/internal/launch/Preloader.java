package dev.tenon.internal.launch;

import dev.tenon.spi.codec.Codecs;
import dev.tenon.spi.codec.Fields;
import reactor.core.publisher.Hooks;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Operators;
import tools.jackson.core.json.UTF8JsonGenerator;

/**
 * Loads and verifies the costliest classes of a first call on a second core, while the main thread reads the catalog.
 * Verifying {@code Mono} alone loads over a hundred operators that never run.
 */
public final class Preloader implements Runnable {
    private Preloader() {}

    public static void start() {
        Thread thread = new Thread(new Preloader(), "tenon-preload");
        thread.setDaemon(true);
        try {
            thread.start();
        } catch (OutOfMemoryError noThread) {
            // The classes load when they are used.
        }
    }

    @Override
    public void run() {
        link(Mono.class);
        link(Hooks.class);
        link(Operators.class);
        link(UTF8JsonGenerator.class);
        link(Fields.class);
        link(Codecs.class);
    }

    /** Reflection links a class without initialising it, so no code runs that could race with the main thread's. */
    private static void link(Class<?> type) {
        Object unused = type.getConstructors();
    }
}
