package dev.tenon.internal.feature;

import dev.tenon.PromptDefinition;
import dev.tenon.PromptResult;
import dev.tenon.internal.call.CallRunner;
import dev.tenon.internal.call.UserCall;
import dev.tenon.internal.source.Catalog;
import dev.tenon.internal.source.ServedPrompt;
import dev.tenon.internal.source.Source;
import dev.tenon.spi.json.JsonObject;
import dev.tenon.spi.protocol.CachePolicy;
import dev.tenon.spi.protocol.ListKind;
import dev.tenon.spi.protocol.ProtocolFeature;
import dev.tenon.spi.protocol.ProtocolMethod;
import dev.tenon.spi.protocol.ProtocolRequest;
import dev.tenon.spi.protocol.ProtocolResult;
import dev.tenon.spi.protocol.ServerCapabilities;
import java.util.List;
import java.util.concurrent.CompletionStage;

/** Lists and gets prompts, from methods and from markdown files. */
public final class PromptsFeature implements ProtocolFeature {
    private final Catalog catalog;
    private final Source<ServedPrompt> prompts;
    private final CallRunner runner;

    public PromptsFeature(Catalog catalog, Source<ServedPrompt> prompts, CallRunner runner) {
        this.catalog = catalog;
        this.prompts = prompts;
        this.runner = runner;
    }

    @Override
    public List<ProtocolMethod> methods() {
        return List.of(
                ProtocolMethod.of("prompts/list", this::list).withBlocking(prompts.varies()),
                ProtocolMethod.of("prompts/get", this::get)
                        .withBlocking(true)
                        .withQuestions()
                        .withNameParameter("name"));
    }

    @Override
    public ServerCapabilities capabilities() {
        return ServerCapabilities.ofList(ListKind.PROMPTS, !catalog.prompts().isEmpty());
    }

    private CompletionStage<ProtocolResult> list(ProtocolRequest request) {
        return NamedRequests.onePage(request, "prompts", prompts.list(request.caller()), catalog.listCache());
    }

    PromptTool asTool() {
        return new PromptTool(prompts, this);
    }

    CompletionStage<ProtocolResult> get(ProtocolRequest request) {
        NamedRequests.NamedParams params = NamedRequests.NamedParams.of(request);
        ServedPrompt prompt = NamedRequests.require("prompt", params.name(), prompts, request.caller());
        JsonObject arguments = filledIn(params.arguments(), prompt.definition().arguments());
        return runner.run(
                new UserCall(
                        request,
                        prompt,
                        arguments,
                        PromptResult.class,
                        call -> prompt.handlers().getPrompt(prompt.key(), call)),
                CachePolicy.NONE);
    }

    /** A host's form sends "" for a field that was left empty, and an optional argument then takes its default. */
    private static JsonObject filledIn(JsonObject sent, List<PromptDefinition.PromptArgument> declared) {
        List<String> names =
                declared.stream().map(PromptDefinition.PromptArgument::name).toList();
        JsonObject arguments = new JsonObject().setAll(ArgumentNames.normalize(sent, names, List.of()));
        for (PromptDefinition.PromptArgument argument : declared) {
            if (!argument.required()) {
                arguments.remove(argument.name(), "");
            }
        }
        return arguments;
    }
}
