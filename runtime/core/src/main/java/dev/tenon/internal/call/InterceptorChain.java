package dev.tenon.internal.call;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tenon.CallResult;
import dev.tenon.Content;
import dev.tenon.InterceptedCall;
import dev.tenon.Interceptor;
import dev.tenon.McpContext;
import dev.tenon.Outcome;
import dev.tenon.ToolDefinition;
import dev.tenon.ToolResult;
import dev.tenon.internal.execution.CallExecutor;
import dev.tenon.internal.execution.Stages;
import dev.tenon.internal.question.QuestionRound;
import dev.tenon.spi.json.Json;
import dev.tenon.spi.json.JsonObject;
import dev.tenon.spi.protocol.TaskUse;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/** Takes one call through the interceptors to its method, and keeps the latest result or failure on the way back. */
final class InterceptorChain {
    private final List<Interceptor> interceptors;
    private final UserCall call;
    private final CallContext context;
    private final HandlerCall handlerCall;
    private @Nullable CallResult result;
    private @Nullable Throwable failure;
    private boolean replaced;

    InterceptorChain(List<Interceptor> interceptors, UserCall call, CallContext context, CallExecutor executor) {
        this.interceptors = interceptors;
        this.call = call;
        this.context = context;
        // An interceptor's proceed() returns the outcome, so under one the thread must wait for a stage.
        this.handlerCall = new HandlerCall(call, context, executor, !interceptors.isEmpty());
    }

    /** Runs on this thread, until there is an outcome or only a stage to wait for. It never throws or fails. */
    CompletionStage<Outcome> run() {
        if (!interceptors.isEmpty()) {
            return completedFuture(runFrom(0));
        }
        CompletionStage<? extends CallResult> returned;
        try {
            returned = callMethod();
        } catch (Throwable thrown) {
            returned = CompletableFuture.failedFuture(thrown);
        }
        return returned.handle((value, thrown) -> {
            result = value;
            failure = thrown != null ? Stages.unwrap(thrown) : null;
            return outcome();
        });
    }

    private CompletionStage<? extends CallResult> callMethod() throws Throwable {
        requireScopes();
        if (call.taskUse() == TaskUse.ALWAYS) {
            context.startTask();
        }
        return call.body().run(handlerCall).thenApply(value -> requireNonNull(value, "The method returned null"));
    }

    boolean hasToolRun() {
        return handlerCall.hasToolRun();
    }

    boolean wasReplaced() {
        return replaced;
    }

    /** Runs the interceptors from this one inwards, and then the method. */
    private Outcome runFrom(int depth) {
        try {
            if (depth < interceptors.size()) {
                Step step = new Step(depth);
                interceptors.get(depth).intercept(step);
                if (!step.settled) {
                    throw new IllegalStateException(
                            "An interceptor returned without calling proceed() or replaceResult()");
                }
            } else if (context.unwound() == null) {
                // An interceptor that swallowed its own question must not let the method act without the answer.
                result = Stages.join(callMethod().toCompletableFuture());
            }
        } catch (Throwable thrown) {
            // Errors too, since whatever a method throws fails only its own call.
            failure = thrown;
            result = null;
        }
        return outcome();
    }

    private Outcome outcome() {
        QuestionRound unwound = context.unwound();
        Throwable cause = unwound != null ? unwound.refusal() : failure;
        CallResult given = unwound != null ? null : result;
        if (context.isCancelled()) {
            return new Outcome(Outcome.Status.CANCELLED, cause, given);
        }
        if (cause != null || (given instanceof ToolResult tool && tool.isError())) {
            return new Outcome(Outcome.Status.ERROR, cause, given);
        }
        return new Outcome(unwound != null ? Outcome.Status.INPUT_REQUIRED : Outcome.Status.OK, null, given);
    }

    private void requireScopes() {
        if (!call.hasScopes()) {
            throw call.scopeRefusal(call.scopes());
        }
    }

    /** Clients refuse a successful result without structured content from a tool that has an output schema. */
    private CallResult withStructuredContent(CallResult replacement) {
        if (!(replacement instanceof ToolResult given && call.target().definition() instanceof ToolDefinition tool)
                || tool.outputSchema() == null
                || given.isError()
                || given.structuredContent() != null) {
            return replacement;
        }
        String fault = tool.name()
                + " has an output schema, so its result needs structured content. Use ToolResult.structured or ToolResult.error.";
        try {
            if (!given.content().isEmpty()
                    && given.content().get(0) instanceof Content.Text text
                    && Json.parse(text.text()) instanceof JsonObject object) {
                return new ToolResult(given.content(), false, object, given.meta());
            }
        } catch (JacksonException notJson) {
            throw new IllegalArgumentException(fault, notJson);
        }
        throw new IllegalArgumentException(fault);
    }

    private final class Step implements InterceptedCall {
        private final int depth;
        private boolean settled;

        Step(int depth) {
            this.depth = depth;
        }

        @Override
        public String method() {
            return call.request().method();
        }

        @Override
        public String name() {
            return call.target().key();
        }

        @Override
        public Map<String, Object> arguments() {
            return Collections.unmodifiableMap(call.arguments());
        }

        @Override
        public boolean isReadOnly() {
            return call.isReadOnly();
        }

        @Override
        public McpContext context() {
            return context;
        }

        @Override
        public Map<String, String> traceContext() {
            JsonObject meta = call.request().meta();
            boolean inMeta = meta.containsKey("traceparent")
                    || context.header("traceparent").isEmpty();
            Map<String, String> trace = new LinkedHashMap<>();
            for (String name : List.of("traceparent", "tracestate", "baggage")) {
                (inMeta ? Optional.ofNullable(meta.text(name)) : context.header(name))
                        .ifPresent(value -> trace.put(name, value));
            }
            return trace;
        }

        @Override
        public Outcome proceed() {
            if (settled) {
                throw new IllegalStateException(
                        "An interceptor may call proceed() only once, and not after replaceResult()");
            }
            settled = true;
            return runFrom(depth + 1);
        }

        @Override
        public void replaceResult(CallResult replacement) {
            // A cached result must not reach a caller who may not call the tool.
            requireScopes();
            if (!call.resultType().isInstance(requireNonNull(replacement, "result"))) {
                throw new IllegalArgumentException(
                        method() + " needs a " + call.resultType().getSimpleName() + ", not a "
                                + replacement.getClass().getSimpleName());
            }
            result = withStructuredContent(replacement);
            failure = null;
            settled = true;
            replaced = true;
        }
    }
}
