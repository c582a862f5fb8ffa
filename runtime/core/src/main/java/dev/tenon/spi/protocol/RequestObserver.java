package dev.tenon.spi.protocol;

import dev.tenon.spi.json.JsonObject;
import dev.tenon.spi.limits.CallCounts;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Watches a server's requests, for traces and metrics or to give their threads a context. Unlike an interceptor it holds no thread. An extension registers it.
 * What it throws about a request is logged, and the request goes on.
 */
public interface RequestObserver {
    /** Called when the server is built, before any request. Closing the server closes the result. */
    default AutoCloseable observeServer(ObservedServer server) {
        return () -> {};
    }

    /** Called on the thread that read the request, before anything has checked its parameters. */
    Observation begin(ObservedRequest request);

    /**
     * A server, with the names that it declares, whoever may see them.
     *
     * @param resources the URIs and URI templates
     */
    record ObservedServer(
            String name, Set<String> tools, Set<String> prompts, Set<String> resources, Supplier<CallCounts> counts) {}

    /**
     * A request as it arrived.
     *
     * @param known whether the server has the method
     * @param version the revision, if the request names a known one or belongs to a session
     */
    record ObservedRequest(
            Object id,
            String method,
            boolean known,
            JsonObject params,
            Sender sender,
            @Nullable ProtocolVersion version) {}

    /** One request, from its arrival to its end. */
    interface Observation {
        /** Runs a part of the request's work on this thread. There may be several, on different threads. */
        void run(Runnable work);

        /** Called once, just before the answer is sent. Both are null for a request that was cancelled. */
        default void end(@Nullable JsonObject result, @Nullable ProtocolException error) {}
    }
}
