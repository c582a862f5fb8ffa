package dev.tenon.http.internal.guard;

import static java.util.Objects.requireNonNullElse;

import dev.tenon.http.auth.Authenticator;
import dev.tenon.http.auth.OAuth;
import dev.tenon.internal.launch.UsageException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The settings that decide who may reach the server. */
public record Access(
        List<String> hosts,
        List<String> origins,
        @Nullable Authenticator authenticator,
        @Nullable OAuth oauth,
        boolean allowUnauthenticated) {

    /** Adds what the environment says to what the code said. */
    public Access withEnvironment() {
        return new Access(
                Stream.concat(hosts.stream(), list("MCP_ALLOWED_HOSTS").stream())
                        .toList(),
                Stream.concat(origins.stream(), list("MCP_ALLOWED_ORIGINS").stream())
                        .toList(),
                authenticator,
                oauthFromEnvironment(),
                allowUnauthenticated || "true".equalsIgnoreCase(variable("MCP_ALLOW_UNAUTHENTICATED")));
    }

    private @Nullable OAuth oauthFromEnvironment() {
        String issuer = variable("MCP_OAUTH_ISSUER");
        String resource = variable("MCP_OAUTH_RESOURCE");
        String audience = variable("MCP_OAUTH_AUDIENCE");
        String keys = variable("MCP_OAUTH_JWKS_URL");
        if (Stream.of(issuer, resource, audience, keys).allMatch(Objects::isNull)) {
            return oauth;
        }
        if (issuer == null || resource == null) {
            throw new UsageException(
                    "OAuth needs both MCP_OAUTH_ISSUER and MCP_OAUTH_RESOURCE, which is this server's URL as clients reach it");
        }
        return new OAuth(issuer, resource, requireNonNullElse(audience, resource), keys);
    }

    static @Nullable String variable(String name) {
        String value = System.getenv(name);
        return value == null || value.isBlank() ? null : value.strip();
    }

    static List<String> list(String name) {
        return words(requireNonNullElse(variable(name), "").replace(',', ' '));
    }

    static List<String> words(String text) {
        return Stream.of(text.split("\\s+")).filter(word -> !word.isEmpty()).toList();
    }
}
