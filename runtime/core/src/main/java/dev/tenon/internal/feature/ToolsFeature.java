package dev.tenon.internal.feature;

import dev.tenon.ToolResult;
import dev.tenon.internal.call.CallRunner;
import dev.tenon.internal.call.UserCall;
import dev.tenon.internal.source.Catalog;
import dev.tenon.internal.source.ServedTool;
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

/** Lists and calls tools. */
public final class ToolsFeature implements ProtocolFeature {
    private final Catalog catalog;
    private final Source<ServedTool> tools;
    private final PromptsFeature prompts;
    private final CallRunner runner;

    public ToolsFeature(Catalog catalog, Source<ServedTool> tools, PromptsFeature prompts, CallRunner runner) {
        this.prompts = prompts;
        this.catalog = catalog;
        this.tools = tools;
        this.runner = runner;
    }

    @Override
    public List<ProtocolMethod> methods() {
        return List.of(
                ProtocolMethod.of("tools/list", this::list).withBlocking(tools.varies()),
                ProtocolMethod.of(ProtocolMethod.CALL_TOOL, this::call)
                        .withBlocking(true)
                        .withQuestions()
                        .withNameParameter("name"));
    }

    @Override
    public ServerCapabilities capabilities() {
        return ServerCapabilities.ofList(ListKind.TOOLS, !catalog.tools().isEmpty());
    }

    private CompletionStage<ProtocolResult> list(ProtocolRequest request) {
        return NamedRequests.onePage(request, "tools", tools.list(request.caller()), catalog.listCache());
    }

    private CompletionStage<ProtocolResult> call(ProtocolRequest request) {
        NamedRequests.NamedParams params = NamedRequests.NamedParams.of(request);
        ServedTool tool = NamedRequests.require("tool", params.name(), tools, request.caller());
        JsonObject arguments =
                ArgumentNames.normalize(params.arguments(), tool.arguments(), catalog.ignoredArguments());
        ParamHeaders.check(request, tool, arguments);
        if (tool.key().equals(catalog.promptTool())) {
            return prompts.asTool().call(request, tool, arguments);
        }
        return runner.run(
                new UserCall(
                        request,
                        tool,
                        arguments,
                        ToolResult.class,
                        call -> tool.handlers().callTool(tool.key(), call)),
                CachePolicy.NONE);
    }
}
