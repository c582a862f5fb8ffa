package dev.tenon.internal.call;

import dev.tenon.CallResult;
import dev.tenon.CompletionResult;
import dev.tenon.ResourcePage;
import dev.tenon.ToolDefinition;
import dev.tenon.ToolResult;
import dev.tenon.internal.source.Served;
import dev.tenon.internal.source.ServedTool;
import dev.tenon.spi.handler.Call;
import dev.tenon.spi.json.JsonObject;
import dev.tenon.spi.protocol.CachePolicy;
import dev.tenon.spi.protocol.ProtocolException;
import dev.tenon.spi.protocol.ProtocolRequest;
import dev.tenon.spi.protocol.ProtocolResult;
import dev.tenon.spi.protocol.TaskUse;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionStage;

/**
 * One run of a user's method, as a feature asks for it.
 *
 * @param target the tool, prompt or resource that the request names
 * @param scopes what the caller needs
 * @param arguments under the names that the method declares
 * @param resultType what the body gives, and what an interceptor may replace it with
 */
public record UserCall(
        ProtocolRequest request,
        Served target,
        List<String> scopes,
        Map<String, ?> arguments,
        Class<? extends CallResult> resultType,
        Body body) {
    /** Calls the generated code. */
    @FunctionalInterface
    public interface Body {
        CompletionStage<? extends CallResult> run(Call call) throws Throwable;
    }

    /** A call that needs the scopes of its target. */
    public UserCall(
            ProtocolRequest request,
            Served target,
            Map<String, ?> arguments,
            Class<? extends CallResult> resultType,
            Body body) {
        this(request, target, target.definition().scopes(), arguments, resultType, body);
    }

    /** False only for a tool that does not say that it changes nothing. */
    boolean isReadOnly() {
        return !(target.definition() instanceof ToolDefinition tool)
                || tool.hints().isReadOnly();
    }

    TaskUse taskUse() {
        return target instanceof ServedTool tool ? tool.task() : TaskUse.NEVER;
    }

    UserCall withRequest(ProtocolRequest other) {
        return new UserCall(other, target, scopes, arguments, resultType, body);
    }

    boolean hasScopes() {
        return request.caller().hasScopes(scopes);
    }

    /** The protocol lets only these ask the client anything. */
    boolean mayAsk() {
        return resultType != CompletionResult.class && resultType != ResourcePage.class;
    }

    /** How logs name the call. */
    String subject() {
        return request.method() + " " + target.key();
    }

    /** The error for a caller who lacks these scopes. */
    ProtocolException scopeRefusal(List<String> needed) {
        return new ProtocolException(
                ProtocolException.INSUFFICIENT_SCOPE,
                target.key() + " needs the scopes " + String.join(" ", needed)
                        + ". They come from an OAuth token or the server's authenticator, or else from MCP_SCOPES on the server.",
                new JsonObject().set("scopes", needed));
    }

    /** Reports a failure whose message the client may see. A tool's is a result, so that the model reads it and can do better. */
    ProtocolResult fail(ProtocolException error) {
        if (resultType != ToolResult.class) {
            throw error;
        }
        return new ProtocolResult.Called(ToolResult.error(error.getMessage()), target.definition(), CachePolicy.NONE);
    }
}
