package dev.tenon.spi.handler;

import dev.tenon.McpContext;
import dev.tenon.spi.codec.CodecContext;
import dev.tenon.spi.codec.Fields;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** One request, as generated code sees it. */
public interface Call {
    /** The tool's or prompt's arguments, or the URI's variables, ready to be read. */
    Fields arguments();

    McpContext context();

    CodecContext codecs();

    /** Whether another framework's annotation declares the method, whose callers expect that framework's results. */
    boolean isForeign();

    /** The URI that the client asked for. Only a resource read has one. */
    String uri();

    /** Notes that the tool's method has returned, so that a later failure tells the model not to repeat the call. */
    void toolHasRun();

    /** Goes on with a method's asynchronous result once it has come. Cancellation ends the wait. */
    <T extends @Nullable Object, R> CompletionStage<R> whenDone(CompletionStage<T> stage, Continuation<T, R> then)
            throws Throwable;

    /** The same for a {@code Mono}, which gives null if it is empty and is cancelled with the call. */
    <T, R> CompletionStage<R> whenMonoDone(Mono<T> mono, Continuation<T, R> then) throws Throwable;

    /** Turns a method's asynchronous result into the call's. */
    @FunctionalInterface
    interface Continuation<T extends @Nullable Object, R> {
        R apply(T result) throws Exception;
    }
}
