package dev.tenon.http.internal.guard;

import static dev.tenon.http.internal.guard.InvalidTokenException.quote;

import dev.tenon.Caller;
import dev.tenon.http.auth.OAuth;
import dev.tenon.http.internal.wire.Rejection;
import dev.tenon.spi.json.JsonObject;
import java.net.URI;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;

/** The server's part in OAuth: it takes tokens, and tells clients where to get one and with which scopes. */
final class ResourceServer {
    static final String METADATA_PATH = "/.well-known/oauth-protected-resource";

    private final String issuer;
    private final String name;
    private final ResourceUrls resources;
    private final OAuthScopes scopes;
    private final AccessTokens tokens;
    private volatile String contextPath = "";

    ResourceServer(OAuth oauth, String name, boolean servesSse, Clock clock) {
        this.issuer = oauth.issuer();
        this.name = name;
        resources = ResourceUrls.of(oauth.resource(), servesSse);
        scopes = new OAuthScopes(oauth);
        tokens = new AccessTokens(oauth, resources.all(), scopes, clock);
    }

    void mountAt(String contextPath) {
        this.contextPath = contextPath;
    }

    Optional<Caller> verify(String token) {
        return tokens.verify(token);
    }

    boolean hasRequiredScopes(Caller caller) {
        return caller.scopes().containsAll(scopes.required());
    }

    /** Refuses a caller who lacks a scope that every request needs. */
    void requireScopes(Caller caller, String path) {
        if (!hasRequiredScopes(caller)) {
            String needed = String.join(" ", scopes.required());
            tokens.logRefusal("its scopes are " + quote(List.copyOf(new TreeSet<>(caller.scopes())))
                    + ", and every request needs " + needed);
            throw new Rejection(403, "This server needs the scopes " + needed, stepUp(List.of(), caller, path));
        }
    }

    /** The header of a 401. */
    Map<String, String> signIn(String reason, String path) {
        return Challenge.header(reason, scopes.forSignIn(), metadataUrl(path));
    }

    /** The header of a 403. */
    Map<String, String> stepUp(List<String> needed, Caller caller, String path) {
        return Challenge.header(Challenge.INSUFFICIENT_SCOPE, scopes.forStepUp(needed, caller), metadataUrl(path));
    }

    /** The document of RFC 9728. A client asks for every scope in it, so it lists only those that all must have. */
    JsonObject metadata(String path) {
        return new JsonObject()
                .set("resource", resources.forPath(path))
                .set("resource_name", name)
                .set("authorization_servers", List.of(issuer))
                .set("bearer_methods_supported", List.of("header"))
                .setUnlessEmpty("scopes_supported", scopes.forSignIn());
    }

    /** An application cannot answer above its context path. A resource that lacks that path is behind a proxy that adds it. */
    private String metadataUrl(String path) {
        URI resource = URI.create(resources.forPath(path));
        String root = (resource.getRawPath() + "/").startsWith(contextPath + "/") ? contextPath : "";
        return URI.create(Urls.wellKnown(resource, root + METADATA_PATH)).toASCIIString();
    }
}
