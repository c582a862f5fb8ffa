package dev.tenon.spring.internal;

import static java.util.stream.Collectors.joining;

import dev.tenon.spi.settings.Environment;
import dev.tenon.spi.settings.UsageException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;
import org.springframework.core.env.PropertyResolver;

/**
 * Gives the runtime each property as the {@code MCP_*} variable of the same name, so that both are read and checked in one
 * place. A variable wins over its property, and lists add up.
 */
final class PropertyVariables {
    private final PropertyResolver context;
    private final Map<String, String> variables = new HashMap<>();

    private PropertyVariables(PropertyResolver context) {
        this.context = context;
    }

    static Environment of(TenonProperties tenon, PropertyResolver context) {
        TenonProperties.OAuthProperties oauth = tenon.oauth();
        PropertyVariables read = new PropertyVariables(context)
                .value("auth-token", tenon.authToken())
                .list("scopes", tenon.scopes())
                .value("allow-unauthenticated", tenon.allowUnauthenticated())
                .list("allowed-hosts", tenon.allowedHosts())
                .list("allowed-origins", tenon.allowedOrigins())
                .value("max-calls", tenon.maxCalls())
                .value("shutdown-seconds", tenon.shutdownSeconds())
                .value("state-key", tenon.stateKey())
                .value("oauth.issuer", oauth.issuer())
                .value("oauth.resource", oauth.resource())
                .value("oauth.scopes", oauth.scopes())
                .value("oauth.scope-prefix", oauth.scopePrefix())
                .value("oauth.scope-names", oauth.scopeNames())
                .value("oauth.scope-claims", oauth.scopeClaims())
                .value("oauth.subject-claims", oauth.subjectClaims())
                .value("oauth.audience", oauth.audience())
                .value("oauth.clients-without-audience", oauth.clientsWithoutAudience())
                .value("oauth.issuer-aliases", oauth.issuerAliases())
                .value("oauth.accept-unmarked-tokens", oauth.acceptUnmarkedTokens())
                .value("oauth.jwks-url", oauth.jwksUrl())
                .value("oauth.introspection.client-id", oauth.introspection().clientId())
                .value(
                        "oauth.introspection.client-secret",
                        oauth.introspection().clientSecret())
                .value("oauth.introspection.url", oauth.introspection().url())
                .value(
                        "oauth.introspection.cache-seconds",
                        oauth.introspection().cacheSeconds());
        return new Environment(read.variables);
    }

    private PropertyVariables value(String property, @Nullable Object value) {
        return add(property, value, (fromProperty, fromVariable) -> fromVariable);
    }

    private PropertyVariables list(String property, @Nullable List<String> items) {
        return add(property, items, (fromProperty, fromVariable) -> fromProperty + "," + fromVariable);
    }

    private PropertyVariables add(String property, @Nullable Object value, BinaryOperator<String> combine) {
        String name = "MCP_" + property.replaceAll("[.-]", "_").toUpperCase(Locale.ROOT);
        String variable = context.getProperty(name, "");
        if (value != null) {
            String text = value instanceof List<?> items
                    ? items.stream().map(String::valueOf).collect(joining(","))
                    : value.toString();
            // Spring leaves a placeholder as it is if nothing fills it, and anyone could guess such a secret.
            if (text.contains("${") && variable.isBlank()) {
                throw new UsageException(
                        "tenon." + property + " has a placeholder that nothing fills. Set what it names.");
            }
            variables.put(name, text);
        }
        if (!variable.isBlank()) {
            variables.merge(name, variable, combine);
        }
        return this;
    }
}
