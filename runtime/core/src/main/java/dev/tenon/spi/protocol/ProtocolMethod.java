package dev.tenon.spi.protocol;

import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/**
 * One method that a client can request, with all that the runtime must know about it.
 *
 * @param blocks whether the handler may take any time, and so needs a slot and a thread that may block
 * @param asks whether it may answer with {@link ProtocolResult.InputRequired}
 * @param nameParameter the parameter that HTTP clients repeat in the header {@code Mcp-Name}, if any
 * @param since the first revision that has the method
 */
public record ProtocolMethod(
        String name,
        Handler handler,
        boolean blocks,
        boolean asks,
        @Nullable String nameParameter,
        ProtocolVersion since) {
    public static final String DISCOVER = "server/discover";
    public static final String CALL_TOOL = "tools/call";
    public static final String LISTEN = "subscriptions/listen";

    /** Answers requests. */
    @FunctionalInterface
    public interface Handler {
        /** Returns the result, which may come later and on any thread. A {@link ProtocolException} refuses the request. */
        CompletionStage<ProtocolResult> handle(ProtocolRequest request);
    }

    /** Returns a method of every revision whose handler returns promptly. */
    public static ProtocolMethod of(String name, Handler handler) {
        return new ProtocolMethod(name, handler, false, false, null, ProtocolVersion.V2024_11_05);
    }

    public ProtocolMethod withHandler(Handler handler) {
        return new ProtocolMethod(name, handler, blocks, asks, nameParameter, since);
    }

    public ProtocolMethod withBlocking(boolean blocks) {
        return new ProtocolMethod(name, handler, blocks, asks, nameParameter, since);
    }

    /** Lets the method ask for input. */
    public ProtocolMethod withQuestions() {
        return new ProtocolMethod(name, handler, blocks, true, nameParameter, since);
    }

    public ProtocolMethod withNameParameter(String nameParameter) {
        return new ProtocolMethod(name, handler, blocks, asks, nameParameter, since);
    }

    public ProtocolMethod withSince(ProtocolVersion since) {
        return new ProtocolMethod(name, handler, blocks, asks, nameParameter, since);
    }
}
