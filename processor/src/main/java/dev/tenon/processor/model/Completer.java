package dev.tenon.processor.model;

import dev.tenon.processor.report.Site;
import java.util.List;

/**
 * An {@code @McpComplete} method.
 *
 * @param key tells it from the others of its class
 * @param prompt the only prompt it serves, or empty
 * @param resource the only template it serves, or empty. Other frameworks may give its name for its URI.
 */
public record Completer(
        String key,
        String argument,
        String prompt,
        String resource,
        List<String> scopes,
        Invocation invocation,
        Site site,
        String origin) {
    public boolean isGeneral() {
        return prompt.isEmpty() && resource.isEmpty();
    }

    public boolean isFor(Feature feature) {
        return isGeneral()
                || (feature instanceof Feature.Resource template
                        ? template.uri().equals(resource)
                                || (invocation.dialect().isForeign()
                                        && template.name().equals(resource))
                        : feature.name().equals(prompt));
    }
}
