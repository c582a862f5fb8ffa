package dev.tenon.internal.call;

import static java.util.Objects.requireNonNull;

import dev.tenon.InsufficientScopeException;
import dev.tenon.Interceptor;
import dev.tenon.Outcome;
import dev.tenon.ToolException;
import dev.tenon.internal.execution.Stages;
import dev.tenon.internal.question.QuestionRound;
import dev.tenon.internal.wire.ResultWriter;
import dev.tenon.spi.log.ThrottledLog;
import dev.tenon.spi.protocol.CachePolicy;
import dev.tenon.spi.protocol.ClientProfile;
import dev.tenon.spi.protocol.Exchange;
import dev.tenon.spi.protocol.ProtocolException;
import dev.tenon.spi.protocol.ProtocolResult;
import dev.tenon.spi.protocol.TaskFeature;
import dev.tenon.spi.protocol.TaskUse;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every tool call, prompt, resource read, run-time list and completion passes through {@link #run}. */
public final class CallRunner {
    /** How long a refusal waits for the interceptors. It must be sent before an HTTP heartbeat makes the status 200. */
    private static final Duration TIME_TO_AUDIT = Duration.ofMillis(300);

    private final List<Interceptor> interceptors;
    private final FailureMessages failures;
    private final List<CallTimeout> callTimeouts;
    private final CallServices services;
    private final ThrottledLog timeouts = new ThrottledLog();

    public CallRunner(
            List<Interceptor> interceptors,
            List<ExceptionMapping> mappings,
            List<CallTimeout> callTimeouts,
            CallServices services) {
        this.interceptors = interceptors;
        this.failures = new FailureMessages(mappings);
        this.callTimeouts = callTimeouts;
        this.services = services;
    }

    /**
     * Runs the interceptors and the method. They run on this thread, unless the answer may be due before they return.
     * A failure is a {@link ProtocolException}, unless it is one that a tool reports in its result.
     *
     * @param cache how long the method's own result may be reused
     */
    public CompletionStage<ProtocolResult> run(UserCall call, CachePolicy cache) {
        TaskFeature tasks = services.tasks();
        ClientProfile client = call.request().client();
        if (tasks == null || call.taskUse() == TaskUse.NEVER || !client.acceptsTasks() || !call.hasScopes()) {
            return runOnce(call, cache);
        }
        return tasks.run(new TaskFeature.ToolCall(
                call.request(),
                call.isReadOnly(),
                call.scopes(),
                request -> services.executor().resume(request, () -> runOnce(call.withRequest(request), cache)),
                new ResultWriter(client.version(), services.server())::write));
    }

    private CompletionStage<ProtocolResult> runOnce(UserCall call, CachePolicy cache) {
        CallLog log = new CallLog(call);
        if (!call.hasScopes() && !interceptors.isEmpty()) {
            return runWithin(TIME_TO_AUDIT, call, cache, log, () -> {
                throw call.scopeRefusal(call.scopes());
            });
        }
        boolean canBeTask = call.request().exchange().execution().task() != null;
        Duration timeout = CallTimeout.shortest(call.target().limits().timeout(), callTimeouts, canBeTask);
        return timeout == null
                ? runHere(call, cache, log, null)
                : runWithin(timeout, call, cache, log, () -> timeOut(call, timeout, log));
    }

    /** Runs the call on another thread, and answers with what {@code late} gives if the call has not ended in time. */
    private CompletionStage<ProtocolResult> runWithin(
            Duration limit, UserCall call, CachePolicy cache, CallLog log, Supplier<ProtocolResult> late) {
        CompletableFuture<CompletionStage<ProtocolResult>> first = new CompletableFuture<>();
        Future<?> timer = services.executor().threads().schedule(limit, () -> {
            CompletableFuture<ProtocolResult> atLimit = new CompletableFuture<>();
            if (first.complete(atLimit)) {
                atLimit.completeAsync(late, Runnable::run);
            }
        });
        CompletionStage<ProtocolResult> inTime =
                services.executor().resume(call.request(), () -> runHere(call, cache, log, limit));
        inTime.whenComplete((result, failure) -> {
            timer.cancel(false);
            first.complete(inTime);
        });
        return first.thenCompose(answer -> answer);
    }

    private ProtocolResult timeOut(UserCall call, Duration timeout, CallLog log) {
        log.write(Outcome.Status.CANCELLED);
        call.request().exchange().cancellation().fire();
        timeouts.warn(call.subject() + " passed its deadline of " + timeout.toSeconds() + " s, and was cancelled");
        return call.fail(new ProtocolException(
                ProtocolException.INTERNAL_ERROR,
                "The call did not finish within " + timeout.toSeconds() + " s, and was cancelled. "
                        + (call.isReadOnly()
                                ? "It changed nothing. Try again, or ask for less."
                                : FailureMessages.MAY_HAVE_ACTED)));
    }

    private CompletionStage<ProtocolResult> runHere(
            UserCall call, CachePolicy cache, CallLog log, @Nullable Duration timeout) {
        Exchange exchange = call.request().exchange();
        if (exchange.cancellation().hasFired()) {
            throw new ProtocolException(ProtocolException.INTERNAL_ERROR, "The call was cancelled before it began");
        }
        CallContext context = new CallContext(call, services, log.start(), timeout);
        InterceptorChain chain = new InterceptorChain(interceptors, call, context, services.executor());
        Runnable endWrite = call.isReadOnly() ? () -> {} : exchange.execution().beginWrite();
        CompletionStage<Outcome> ended;
        try {
            ended = chain.run();
        } finally {
            context.leaveThread();
        }
        return ended.thenApply(outcome -> {
            context.finish();
            endWrite.run();
            return answer(call, withinSize(call, outcome), chain, context, cache, log);
        });
    }

    private static Outcome withinSize(UserCall call, Outcome outcome) {
        ToolException tooLarge = outcome.result() == null ? null : ResultSizes.check(call, outcome.result());
        return tooLarge == null ? outcome : new Outcome(Outcome.Status.ERROR, tooLarge);
    }

    private ProtocolResult answer(
            UserCall call,
            Outcome outcome,
            InterceptorChain chain,
            CallContext context,
            CachePolicy cache,
            CallLog log) {
        log.write(outcome.status());
        if (!call.hasScopes()) {
            throw call.scopeRefusal(call.scopes());
        }
        QuestionRound unwound = context.unwound();
        if (unwound != null) {
            return unwound.reply(context.lastProgress());
        }
        if (outcome.failure() == null) {
            // What depends on an answer or on an interceptor may not be the same for the next request.
            boolean repeatable = call.request().retry() == null && !chain.wasReplaced();
            return new ProtocolResult.Called(
                    requireNonNull(outcome.result()),
                    call.target().definition(),
                    repeatable ? cache : CachePolicy.NONE);
        }
        if (outcome.failure() instanceof ProtocolException refused) {
            throw refused;
        }
        if (Stages.unwrap(outcome.failure()) instanceof InsufficientScopeException lacking) {
            throw call.scopeRefusal(Stream.concat(call.scopes().stream(), lacking.scopes().stream())
                    .distinct()
                    .toList());
        }
        return call.fail(failures.explain(call, outcome.failure(), chain.hasToolRun(), context.isCancelled()));
    }
}
