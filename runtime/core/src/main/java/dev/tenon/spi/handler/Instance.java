package dev.tenon.spi.handler;

import static java.util.Objects.requireNonNull;

import dev.tenon.ObjectSource;
import java.util.concurrent.Callable;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** The one object of a server's class: handed in, or got at first use. */
public final class Instance<T> {
    private final @Nullable Callable<? extends T> factory;
    private final boolean owned;
    private final ReentrantLock building = new ReentrantLock();
    private volatile @Nullable T object;
    private volatile boolean closed;

    private Instance(@Nullable T object, @Nullable Callable<? extends T> factory, boolean owned) {
        this.owned = owned;
        this.object = object;
        this.factory = factory;
    }

    /** Wraps an object that its owner closes. */
    public static <T> Instance<T> given(T object) {
        return new Instance<>(requireNonNull(object), null, false);
    }

    /** Builds the object at first use, and closes it with the server. */
    public static <T> Instance<T> lazy(Callable<? extends T> factory) {
        return new Instance<>(null, requireNonNull(factory), true);
    }

    /** Gets the object at first use from a container, which closes it. */
    public static <T> Instance<T> from(ObjectSource source, Class<T> type) {
        return new Instance<>(null, source.supplierOf(type)::get, false);
    }

    /** Returns an unused copy of what a builder was given, so that two servers of one builder close separately. */
    public static <T> Instance<T> forNewServer(@Nullable Instance<T> configured, String builderMethod) {
        if (configured == null) {
            throw new IllegalStateException("Call " + builderMethod
                    + "(...) on the builder before build(): that class cannot be built without arguments.");
        }
        return new Instance<>(configured.object, configured.factory, configured.owned);
    }

    /** Returns the object. When building it fails, the next call tries again. */
    public T get() throws Exception {
        T built = object;
        return built != null ? built : build();
    }

    private T build() throws Exception {
        building.lockInterruptibly();
        try {
            T built = object;
            if (built != null) {
                return built;
            }
            requireOpen();
            built = requireNonNull(requireNonNull(factory).call(), "The supplier returned null");
            object = built;
            // Closing does not wait for a slow constructor, so its object is closed here.
            if (closed) {
                close();
            }
            requireOpen();
            return built;
        } finally {
            building.unlock();
        }
    }

    private void requireOpen() {
        if (closed) {
            throw new IllegalStateException("The server is closed");
        }
    }

    synchronized void close() throws Exception {
        closed = true;
        if (owned && object instanceof AutoCloseable closeable) {
            object = null;
            closeable.close();
        }
    }
}
