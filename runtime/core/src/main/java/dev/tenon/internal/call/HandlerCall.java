package dev.tenon.internal.call;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tenon.McpContext;
import dev.tenon.internal.execution.CallExecutor;
import dev.tenon.internal.execution.Stages;
import dev.tenon.spi.codec.CodecContext;
import dev.tenon.spi.codec.Fields;
import dev.tenon.spi.handler.Call;
import dev.tenon.spi.protocol.ProtocolRequest;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** A call, as generated code sees it. */
final class HandlerCall implements Call {
    /** How long a write's stage is still awaited after a cancellation, since a server that stops sends its result if it comes. */
    private static final Duration TIME_TO_END_WRITE = Duration.ofMillis(900);

    private final UserCall call;
    private final ProtocolRequest request;
    private final Fields arguments;
    private final McpContext context;
    private final CallExecutor executor;
    private final boolean keepsThread;
    private volatile boolean toolHasRun;

    /** With {@code keepsThread}, the call waits for a stage on its own thread. */
    HandlerCall(UserCall call, CallContext context, CallExecutor executor, boolean keepsThread) {
        this.call = call;
        this.request = call.request();
        this.arguments = new Fields(
                call.arguments(), call.target().isForeign() ? context.codecs().keepingJavaNames() : context.codecs());
        this.context = context;
        this.executor = executor;
        this.keepsThread = keepsThread;
    }

    @Override
    public Fields arguments() {
        return arguments;
    }

    @Override
    public McpContext context() {
        return context;
    }

    @Override
    public CodecContext codecs() {
        return arguments.context();
    }

    @Override
    public boolean isForeign() {
        return call.target().isForeign();
    }

    @Override
    public void toolHasRun() {
        toolHasRun = true;
    }

    boolean hasToolRun() {
        return toolHasRun;
    }

    @Override
    public String uri() {
        return request.requireText("uri");
    }

    @Override
    public <T extends @Nullable Object, R> CompletionStage<R> whenDone(
            CompletionStage<T> stage, Continuation<T, R> then) throws Throwable {
        requireNonNull(stage, "The method returned null instead of a CompletionStage");
        // The stage itself is never cancelled, since other calls may share it.
        CompletableFuture<T> value = new CompletableFuture<>();
        Stages.forward(stage, value);
        Runnable stopWaiting = () -> value.cancel(false);
        if (call.isReadOnly()) {
            request.exchange().cancellation().onFire(stopWaiting);
        } else {
            Runnable endWrite = request.exchange().execution().beginWrite();
            stage.whenComplete((any, failure) -> endWrite.run());
            request.exchange()
                    .cancellation()
                    .onFire(() -> executor.threads().executeLater(TIME_TO_END_WRITE, stopWaiting));
        }
        CallExecutor.Work<R> rest = () -> completedFuture(then.apply(Stages.join(value)));
        return keepsThread || value.isDone() ? rest.run() : executor.resumeAfter(request, value, rest);
    }

    @Override
    public <T, R> CompletionStage<R> whenMonoDone(Mono<T> mono, Continuation<T, R> then) throws Throwable {
        CompletableFuture<T> subscription = requireNonNull(mono, "The method returned null instead of a Mono")
                .toFuture();
        request.exchange().cancellation().onFire(() -> subscription.cancel(false));
        return whenDone(subscription, then);
    }
}
