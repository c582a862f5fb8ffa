package dev.tenon.internal.engine;

import static java.util.Objects.requireNonNull;

import dev.tenon.McpContext;
import dev.tenon.ToolException;
import dev.tenon.internal.catalog.Offer;
import dev.tenon.internal.log.Logs;
import dev.tenon.internal.mapper.TreeResult;
import dev.tenon.spi.codec.BadInput;
import dev.tenon.spi.codec.Fields;
import dev.tenon.spi.handler.Call;
import io.modelcontextprotocol.modern.McpException;
import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.McpSchema.ErrorCodes;
import io.modelcontextprotocol.modern.server.McpAsyncNotifier;
import io.modelcontextprotocol.modern.server.McpAsyncResponse;
import io.modelcontextprotocol.modern.server.McpRequestContext;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** One run of a user's method. Every tool call, prompt and resource read passes through {@link #respond}. */
abstract class Invocation {
    private final McpRequestContext request;
    private final Offer offer;
    private final Map<String, ?> arguments;
    private final boolean readOnly;
    private final Cancellation cancellation;

    Invocation(McpRequestContext request, Offer offer, Map<String, ?> arguments, boolean readOnly) {
        this.request = request;
        this.offer = offer;
        this.arguments = arguments;
        this.readOnly = readOnly;
        this.cancellation = Cancellation.of(request);
    }

    /** Calls the generated code, and returns the result's members. */
    abstract Map<String, Object> invoke(Call call) throws Throwable;

    /** Reports a failure whose message the client may see: as a protocol error, unless a result can carry it. */
    Map<String, Object> fail(int code, String message) {
        throw new McpException(code, message);
    }

    /** The reply is a stream only when there may be something to send ahead of the result. */
    final Mono<McpAsyncResponse<McpSchema.Result>> respond() {
        if (!offer.takesContext() || request.progressToken() == null) {
            return Mono.just(McpAsyncResponse.result(run(null)));
        }
        return Mono.just(McpAsyncResponse.streaming(
                notifier -> Mono.fromSupplier(() -> run(notifier)).doOnCancel(cancellation::cancel)));
    }

    private McpSchema.Result run(@Nullable McpAsyncNotifier notifier) {
        CallContext context =
                CallContext.start(cancellation, new Progress(request.progressToken(), notifier), readOnly);
        try {
            return new TreeResult(invoke(new RunningCall(context)));
        } catch (BadInput bad) {
            return new TreeResult(fail(ErrorCodes.INVALID_PARAMS, bad.getMessage()));
        } catch (ToolException refusal) {
            Logs.runtime().debug("{} failed", subject(), refusal);
            return new TreeResult(fail(ErrorCodes.INTERNAL_ERROR, requireNonNull(refusal.getMessage())));
        } catch (ResourcesFeature.NotFound missing) {
            throw missing;
        } catch (Throwable failure) {
            // Errors too: Reactor would rethrow some of them past every handler, and the request would go unanswered.
            return new TreeResult(fail(ErrorCodes.INTERNAL_ERROR, mask(failure)));
        } finally {
            context.finish();
        }
    }

    private String mask(Throwable failure) {
        if (cancellation.isCancelled() && (readOnly || failure instanceof CancellationException)) {
            Logs.runtime().debug("{} was cancelled", subject(), failure);
            return "Cancelled";
        }
        return InternalErrors.report(subject(), failure);
    }

    private String subject() {
        return request.method() + " " + offer.key();
    }

    private final class RunningCall implements Call {
        private final Fields fields = new Fields(arguments);
        private final McpContext context;

        RunningCall(McpContext context) {
            this.context = context;
        }

        @Override
        public Fields arguments() {
            return fields;
        }

        @Override
        public McpContext context() {
            return context;
        }

        @Override
        public String uri() {
            return request.primitiveName();
        }

        @Override
        public <T extends @Nullable Object> T await(CompletionStage<T> stage) throws Throwable {
            requireNonNull(stage, "The method returned null instead of a CompletionStage");
            // The stage itself is never cancelled, since other calls may share it.
            CompletableFuture<T> outcome = new CompletableFuture<>();
            cancellation.onCancel(() -> outcome.cancel(false));
            stage.whenComplete((value, failure) -> {
                if (failure == null) {
                    outcome.complete(value);
                } else {
                    outcome.completeExceptionally(failure);
                }
            });
            try {
                return outcome.join();
            } catch (CompletionException wrapper) {
                throw Objects.requireNonNullElse(wrapper.getCause(), wrapper);
            }
        }
    }
}
