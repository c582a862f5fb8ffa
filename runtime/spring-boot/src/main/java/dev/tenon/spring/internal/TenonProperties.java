package dev.tenon.spring.internal;

import dev.tenon.spi.settings.UsageException;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.convert.DurationUnit;

/**
 * The {@code tenon.*} properties. One that is not set is null, and leaves the setting to its variable or its default.
 *
 * @param enabled Whether the application serves MCP.
 * @param server Name of the McpServer to serve, where the class path has several.
 * @param path Path of the MCP endpoint, below the context path.
 * @param useApplicationMapper Whether the application's Jackson mapper writes results. Without it, output schemas are exact.
 * @param authToken Bearer token that all clients share, in place of Spring Security's sign-in.
 * @param scopes Scopes of every client, where there is a shared token or none.
 * @param allowUnauthenticated Whether anyone who can reach the endpoint may use it without signing in.
 * @param allowedHosts Host headers to accept besides loopback, such as mcp.example.com or *.example.com.
 * @param allowedOrigins Origins whose pages may call the server, such as https://app.example.com.
 * @param maxCalls How many calls may be on a thread at once. 2048 by default.
 * @param maxStreams How many streams may listen at once. 2048 by default.
 * @param idleTimeout How long a client may stall. 30 seconds by default.
 * @param shutdownSeconds Seconds that calls in flight get when the application stops. 10 by default.
 * @param stateKey Key of at least 32 characters that signs the state between questions. Replicas share it.
 * @param taskStore Where tasks are kept: in memory, or by JDBC in the application's DataSource, which is PostgreSQL or SQLite.
 * @param oauth Tenon's own check of OAuth tokens, in place of Spring Security's.
 */
@ConfigurationProperties("tenon")
record TenonProperties(
        @DefaultValue("true") boolean enabled,
        @Nullable String server,
        @DefaultValue("/mcp") String path,
        @DefaultValue("true") boolean useApplicationMapper,
        @Nullable String authToken,
        @Nullable List<String> scopes,
        @Nullable Boolean allowUnauthenticated,
        @Nullable List<String> allowedHosts,
        @Nullable List<String> allowedOrigins,
        @Nullable Integer maxCalls,
        @Nullable Integer maxStreams,
        @DurationUnit(ChronoUnit.SECONDS) @Nullable Duration idleTimeout,
        @Nullable Integer shutdownSeconds,
        @Nullable String stateKey,
        @DefaultValue("memory") TaskStoreKind taskStore,
        @DefaultValue OAuthProperties oauth) {
    enum TaskStoreKind {
        MEMORY,
        JDBC
    }

    TenonProperties {
        if (!path.matches("(/[^/*]+)+")) {
            throw new UsageException("tenon.path must be a path such as /mcp, without a closing slash, got " + path);
        }
    }

    /** What a servlet or a filter is mapped to. */
    String mapping() {
        return path + "/*";
    }

    /** Leaves out the secrets. */
    @Override
    public String toString() {
        return "TenonProperties[path=" + path + "]";
    }

    /**
     * The {@code tenon.oauth.*} properties.
     *
     * @param issuer Issuer of the tokens, exactly as in its metadata.
     * @param resource This server's URL as clients reach it.
     * @param scopes Scopes that every client is told to ask for, and that every request needs.
     * @param scopePrefix Text put directly before each scope that a client asks for.
     * @param scopeNames Names of scopes at the issuer, each as SCOPE=NAME_AT_ISSUER.
     * @param scopeClaims Claims that hold scopes. By default scope, or else scp.
     * @param subjectClaims Claims to try for the caller's id. By default sub.
     * @param audience What the aud claim must contain. By default the resource.
     * @param clientsWithoutAudience Values of client_id whose tokens may lack the aud claim.
     * @param issuerAliases Other values of the iss claim that the issuer signs with the same keys.
     * @param acceptUnmarkedTokens Whether to stop guessing which tokens are ID tokens.
     * @param jwksUrl URL of the issuer's keys. By default found in its metadata.
     * @param introspection How opaque tokens are checked.
     */
    record OAuthProperties(
            @Nullable String issuer,
            @Nullable String resource,
            @Nullable List<String> scopes,
            @Nullable String scopePrefix,
            @Nullable List<String> scopeNames,
            @Nullable List<String> scopeClaims,
            @Nullable List<String> subjectClaims,
            @Nullable String audience,
            @Nullable List<String> clientsWithoutAudience,
            @Nullable List<String> issuerAliases,
            @Nullable Boolean acceptUnmarkedTokens,
            @Nullable String jwksUrl,
            @DefaultValue IntrospectionProperties introspection) {}

    /**
     * The {@code tenon.oauth.introspection.*} properties.
     *
     * @param clientId This server's client id at the issuer.
     * @param clientSecret This server's secret at the issuer.
     * @param url URL of the introspection endpoint. By default found in the issuer's metadata.
     * @param cacheSeconds Seconds that an answer is kept, and so that a revoked token may work. 60 by default.
     */
    record IntrospectionProperties(
            @Nullable String clientId,
            @Nullable String clientSecret,
            @Nullable String url,
            @Nullable Integer cacheSeconds) {
        /** Leaves out the secret. */
        @Override
        public String toString() {
            return "IntrospectionProperties[clientId=" + clientId + "]";
        }
    }
}
