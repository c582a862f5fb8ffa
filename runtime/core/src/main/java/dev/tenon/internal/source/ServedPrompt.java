package dev.tenon.internal.source;

import dev.tenon.PromptDefinition;
import dev.tenon.spi.handler.Handlers;
import java.util.Map;

/**
 * A prompt.
 *
 * @param handlers a class's generated handlers, or a {@link MarkdownPrompt}
 * @param completions by argument
 */
public record ServedPrompt(
        PromptDefinition definition,
        Handlers handlers,
        CallLimits limits,
        boolean isForeign,
        Map<String, CompletionSource> completions)
        implements Served {}
