package dev.tenon.internal.engine;

import dev.tenon.PromptMessage;
import dev.tenon.internal.catalog.Catalog;
import dev.tenon.internal.catalog.MarkdownPrompt;
import dev.tenon.internal.catalog.Offer;
import dev.tenon.internal.json.Trees;
import dev.tenon.spi.handler.Call;
import dev.tenon.spi.handler.Handlers;
import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.server.McpAsyncResponse;
import io.modelcontextprotocol.modern.server.McpFeature;
import io.modelcontextprotocol.modern.server.McpRequestContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import reactor.core.publisher.Mono;

/** Lists and gets prompts, from methods and from markdown files. */
final class PromptsFeature implements McpFeature {
    static final String GET = "prompts/get";

    private final Map<String, Offer> prompts;
    private final List<Handlers> handlers;

    PromptsFeature(Catalog catalog, List<Handlers> handlers) {
        this.prompts = catalog.prompts();
        this.handlers = handlers;
    }

    @Override
    public Set<String> methods() {
        return Set.of("prompts/list", GET);
    }

    @Override
    public void capabilities(McpSchema.ServerCapabilities.Builder capabilities) {
        if (!prompts.isEmpty()) {
            capabilities.prompts(false);
        }
    }

    @Override
    public Mono<McpAsyncResponse<McpSchema.Result>> handle(McpRequestContext request, Object json) {
        Params params = new Params(json);
        if (!request.method().equals(GET)) {
            return Results.list(params, "prompts", prompts);
        }
        Offer prompt = params.named("prompt", prompts);
        return new Invocation(request, prompt, params.arguments(), true) {
            @Override
            Map<String, Object> invoke(Call call) throws Throwable {
                List<Object> messages = new ArrayList<>();
                for (PromptMessage message : messages(prompt, call)) {
                    String role = message.role().name().toLowerCase(Locale.ROOT);
                    messages.add(Trees.object("role", role, "content", Results.block(message.content())));
                }
                return Trees.object("description", prompt.definition().get("description"), "messages", messages);
            }
        }.respond();
    }

    private List<PromptMessage> messages(Offer prompt, Call call) throws Throwable {
        MarkdownPrompt markdown = prompt.markdown();
        return markdown != null
                ? List.of(PromptMessage.user(markdown.render(call.arguments())))
                : handlers.get(prompt.handlers()).getPrompt(prompt.key(), call);
    }
}
