package dev.tenon.internal.source;

import static java.util.Objects.requireNonNull;

import dev.tenon.Definition;
import dev.tenon.spi.handler.Handlers;
import dev.tenon.spi.protocol.CachePolicy;
import dev.tenon.spi.protocol.ProtocolException;
import dev.tenon.spi.uri.UriTemplate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A resource or a resource template.
 *
 * @param key the URI or URI template
 * @param completions by variable
 * @param lister the handlers with the template's {@code @McpResourceList} method, if it has one
 */
public record ServedResource(
        String key,
        UriTemplate template,
        Definition definition,
        List<Definition> judgedAs,
        Handlers handlers,
        CallLimits limits,
        boolean isForeign,
        boolean needsViews,
        CachePolicy cache,
        Map<String, CompletionSource> completions,
        @Nullable Handlers lister)
        implements Served {
    /** Returns the variables if the URI is this resource's. It throws "invalid params" for a value that is refused. */
    public Optional<Map<String, String>> match(String uri) {
        try {
            return template.match(uri);
        } catch (IllegalArgumentException refused) {
            throw ProtocolException.invalidParams(requireNonNull(refused.getMessage()));
        }
    }
}
