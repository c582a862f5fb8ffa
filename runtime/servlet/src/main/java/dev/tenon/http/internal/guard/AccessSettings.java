package dev.tenon.http.internal.guard;

import dev.tenon.http.auth.Authenticator;
import dev.tenon.http.auth.OAuth;
import dev.tenon.spi.settings.Environment;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The settings that decide who may reach the server.
 *
 * @param token the bearer token that all clients share, if there is one
 * @param grantedScopes the scopes of every client, where nothing else tells them
 */
public record AccessSettings(
        List<String> hosts,
        List<String> origins,
        @Nullable String token,
        List<String> grantedScopes,
        @Nullable Authenticator authenticator,
        @Nullable OAuth oauth,
        boolean allowUnauthenticated) {
    /** Adds what the environment says to what the code said. */
    public AccessSettings with(Environment environment) {
        String tokenVariable = environment.text("MCP_AUTH_TOKEN");
        String openVariable = environment.text("MCP_ALLOW_UNAUTHENTICATED");
        return new AccessSettings(
                join(hosts, environment.list("MCP_ALLOWED_HOSTS")),
                join(origins, environment.list("MCP_ALLOWED_ORIGINS")),
                tokenVariable != null ? tokenVariable : token,
                join(grantedScopes, environment.list("MCP_SCOPES")),
                authenticator,
                OAuthVariables.apply(environment, oauth),
                openVariable != null ? Boolean.parseBoolean(openVariable) : allowUnauthenticated);
    }

    private static List<String> join(List<String> first, List<String> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    /** Leaves out the token. */
    @Override
    public String toString() {
        return "AccessSettings[hosts=" + hosts + ", origins=" + origins + "]";
    }
}
