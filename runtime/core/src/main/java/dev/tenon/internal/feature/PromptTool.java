package dev.tenon.internal.feature;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tenon.Caller;
import dev.tenon.Content;
import dev.tenon.PromptDefinition;
import dev.tenon.PromptMessage;
import dev.tenon.PromptResult;
import dev.tenon.ToolResult;
import dev.tenon.internal.execution.Stages;
import dev.tenon.internal.source.ServedPrompt;
import dev.tenon.internal.source.ServedTool;
import dev.tenon.internal.source.Source;
import dev.tenon.spi.json.JsonObject;
import dev.tenon.spi.protocol.CachePolicy;
import dev.tenon.spi.protocol.ProtocolException;
import dev.tenon.spi.protocol.ProtocolRequest;
import dev.tenon.spi.protocol.ProtocolResult;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;

/** Offers the prompts as a tool. A prompt is got as by {@code prompts/get}, with its visibility, scopes and interceptors. */
final class PromptTool {
    private final Source<ServedPrompt> prompts;
    private final PromptsFeature feature;

    PromptTool(Source<ServedPrompt> prompts, PromptsFeature feature) {
        this.prompts = prompts;
        this.feature = feature;
    }

    CompletionStage<ProtocolResult> call(ProtocolRequest request, ServedTool tool, JsonObject arguments) {
        return completedFuture(arguments)
                .thenCompose(given -> get(request, tool, given))
                .handle((result, failure) ->
                        failure == null ? asToolResult(result, tool) : explain(Stages.unwrap(failure), tool));
    }

    private CompletionStage<ProtocolResult> get(ProtocolRequest request, ServedTool tool, JsonObject given) {
        for (String key : given.keySet()) {
            if (!tool.arguments().contains(key)) {
                throw ProtocolException.invalidParams(
                        key + " is not an argument of this tool. Put the prompt's own inside \"arguments\".");
            }
        }
        if (given.get("name") == null || "".equals(given.get("name"))) {
            return completedFuture(answer(ToolResult.text(listing(request.caller())), tool));
        }
        JsonObject params = new JsonObject().setAll(given).set("_meta", request.meta());
        return feature.get(new ProtocolRequest(
                request.id(), "prompts/get", params, request.client(), request.retry(), request.exchange()));
    }

    private String listing(Caller caller) {
        StringJoiner text = new StringJoiner("\n").setEmptyValue("There are no prompts.");
        for (ServedPrompt prompt : prompts.list(caller)) {
            text.add(prompt.key() + ": " + prompt.definition().description());
            for (PromptDefinition.PromptArgument argument : prompt.definition().arguments()) {
                text.add("  - " + argument.name() + (argument.required() ? " (required)" : " (optional)")
                        + (argument.description() == null ? "" : ": " + argument.description()));
            }
        }
        return text.toString();
    }

    /** A tool's result has no roles, so where they matter each message follows a line that names its own. */
    private static ProtocolResult asToolResult(ProtocolResult result, ServedTool tool) {
        if (!(result instanceof ProtocolResult.Called called && called.result() instanceof PromptResult prompt)) {
            return result;
        }
        boolean isDialogue =
                prompt.messages().stream().map(PromptMessage::role).distinct().count() > 1;
        List<Content> content = new ArrayList<>();
        for (PromptMessage message : prompt.messages()) {
            if (isDialogue) {
                content.add(Content.text(message.role() == PromptMessage.Role.USER ? "User:" : "Assistant:"));
            }
            content.add(message.content());
        }
        return answer(new ToolResult(content, false, null, prompt.meta()), tool);
    }

    /** The model can do better after these failures. Others, such as missing scopes, are for its host. */
    private static ProtocolResult explain(Throwable failure, ServedTool tool) {
        if (failure instanceof ProtocolException refused
                && (refused.code() == ProtocolException.INVALID_PARAMS
                        || refused.code() == ProtocolException.INTERNAL_ERROR)) {
            return answer(ToolResult.error(refused.getMessage()), tool);
        }
        throw new CompletionException(failure);
    }

    private static ProtocolResult answer(ToolResult result, ServedTool tool) {
        return new ProtocolResult.Called(result, tool.definition(), CachePolicy.NONE);
    }
}
