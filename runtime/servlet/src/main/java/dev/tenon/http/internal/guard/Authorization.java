package dev.tenon.http.internal.guard;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.Caller;
import dev.tenon.InsufficientScopeException;
import dev.tenon.http.auth.Authenticator;
import dev.tenon.http.auth.OAuth;
import dev.tenon.http.internal.wire.HttpResponses;
import dev.tenon.http.internal.wire.Rejection;
import dev.tenon.spi.json.Json;
import dev.tenon.spi.log.Logs;
import dev.tenon.spi.log.ThrottledLog;
import dev.tenon.spi.server.ServerRuntime;
import dev.tenon.spi.settings.UsageException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.security.MessageDigest;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds out who sent a request, by whichever one way the server has, and tells a client how to get in. */
public final class Authorization {
    public static final String METADATA_PATH = ResourceServer.METADATA_PATH;

    private final Authenticator authenticator;
    private final boolean open;
    private final boolean tellsCallersApart;
    private final @Nullable ResourceServer resourceServer;
    private final Clock clock;
    private final ThrottledLog lostChallenges = new ThrottledLog();

    public Authorization(AccessSettings access, ServerRuntime server, boolean servesSse) {
        String token = access.token();
        OAuth oauth = access.oauth();
        long ways = Stream.of(token, oauth, access.authenticator())
                .filter(Objects::nonNull)
                .count();
        if (ways > 1) {
            throw new UsageException("Use only one of MCP_AUTH_TOKEN, OAuth and an authenticator in code");
        }
        open = ways == 0;
        tellsCallersApart = !open && token == null;
        clock = server.settings().clock();
        if (oauth != null) {
            ResourceServer tokens = new ResourceServer(oauth, server.info().name(), servesSse, clock);
            warnOfLikelyMistakes(oauth, access, server);
            resourceServer = tokens;
            authenticator = request -> bearer(request).flatMap(tokens::verify);
        } else {
            resourceServer = null;
            Authenticator own = access.authenticator();
            authenticator = own != null
                    ? request -> own.authenticate(request).filter(caller -> !hasExpired(caller))
                    : shared(token, access.grantedScopes(), server);
        }
    }

    private static void warnOfLikelyMistakes(OAuth oauth, AccessSettings access, ServerRuntime server) {
        if (!access.grantedScopes().isEmpty()) {
            Logs.runtime()
                    .warn(
                            "MCP_SCOPES has no effect with OAuth, where scopes come from the token. MCP_OAUTH_SCOPES names those that every client must ask for.");
        }
        if (oauth.scopes().isEmpty() && !server.declaredScopes().isEmpty()) {
            Logs.runtime()
                    .warn(
                            "MCP_OAUTH_SCOPES is not set, so clients sign in with no scope, and must step up for each of {}. Set it to those that every client needs.",
                            new TreeSet<>(server.declaredScopes()));
        }
        if (oauth.scopePrefix().matches(".+://.*\\p{Alnum}")) {
            Logs.runtime()
                    .warn(
                            "MCP_OAUTH_SCOPE_PREFIX is put directly before each scope, so it probably needs a closing slash: {}/",
                            oauth.scopePrefix());
        }
    }

    /** Every client is the same caller, whose scopes only the operator can know. */
    private static Authenticator shared(@Nullable String token, List<String> granted, ServerRuntime server) {
        Set<String> needed = new TreeSet<>();
        needed.addAll(server.declaredScopes());
        if (!granted.containsAll(needed)) {
            Logs.runtime()
                    .warn(
                            "Tools that need any of the scopes {} are refused. Grant them to every client in MCP_SCOPES, or use OAuth.",
                            needed.stream()
                                    .filter(scope -> !granted.contains(scope))
                                    .toList());
        }
        if (token == null) {
            Optional<Caller> anyone = Optional.of(Caller.ANONYMOUS.withScopes(granted));
            return request -> anyone;
        }
        Caller holder = Caller.of("token").withScopes(granted);
        byte[] expected = token.getBytes(UTF_8);
        return request -> bearer(request)
                .filter(given -> MessageDigest.isEqual(given.getBytes(UTF_8), expected))
                .map(given -> holder);
    }

    private static Optional<String> bearer(HttpServletRequest request) {
        String header = request.getHeader("Authorization");
        String scheme = "Bearer ";
        return header != null && header.regionMatches(true, 0, scheme, 0, scheme.length())
                ? Optional.of(header.substring(scheme.length()).strip())
                : Optional.empty();
    }

    /** Takes the context path of the application, which is known only once its container starts the servlet. */
    public void mountAt(String contextPath) {
        if (resourceServer != null) {
            resourceServer.mountAt(contextPath);
        }
    }

    /** Whether everyone gets in. */
    public boolean isOpen() {
        return open;
    }

    /** Whether clients have ids of their own. With a shared token or none, all are one caller. */
    public boolean tellsCallersApart() {
        return tellsCallersApart;
    }

    /** Returns the caller that {@link #require} would let in. */
    public Optional<Caller> identify(HttpServletRequest request) throws Exception {
        try {
            return authenticator
                    .authenticate(request)
                    .filter(caller -> resourceServer == null || resourceServer.hasRequiredScopes(caller));
        } catch (InsufficientScopeException lacking) {
            return Optional.empty();
        }
    }

    /** Returns the caller. It refuses with 401, or with 403 if the caller lacks a scope that every request needs. */
    public Caller require(HttpServletRequest request) throws Exception {
        Caller caller;
        try {
            caller = authenticator.authenticate(request).orElseThrow(() -> unauthorized(request));
        } catch (InsufficientScopeException lacking) {
            throw forbidden(lacking, Caller.ANONYMOUS, request);
        }
        if (resourceServer != null) {
            resourceServer.requireScopes(caller, request.getRequestURI());
        }
        return caller;
    }

    /**
     * Returns the test for when a caller's stream must end. A token that got in only by the allowance for clocks gets
     * 401 here: its stream would end at once, and the client would open it again without renewing the token.
     */
    public BooleanSupplier streamExpiry(HttpServletRequest request, Caller caller) {
        if (hasExpired(caller)) {
            throw unauthorized(request);
        }
        return () -> hasExpired(caller);
    }

    private boolean hasExpired(Caller caller) {
        return caller.hasExpiredAt(clock.instant());
    }

    private Rejection unauthorized(HttpServletRequest request) {
        boolean hasToken = bearer(request).isPresent();
        String reason = hasToken ? Challenge.INVALID_TOKEN : Challenge.NO_TOKEN;
        return new Rejection(
                401,
                hasToken
                        ? "The token is not valid for this server, or has expired"
                        : "This server needs authorization. Sign in, or send the header Authorization: Bearer TOKEN.",
                resourceServer == null
                        ? Challenge.header(reason, List.of(), null)
                        : resourceServer.signIn(reason, request.getRequestURI()));
    }

    /** The header that sends a client of {@code /mcp} for a token with more scopes. */
    public Map<String, String> challengeFor(List<String> scopes, Caller caller) {
        return challengeFor(scopes, caller, "/mcp");
    }

    /** The 403 for scopes that a hook or a route has found lacking. */
    public Rejection forbidden(InsufficientScopeException lacking, Caller caller, HttpServletRequest request) {
        return new Rejection(
                403,
                "This request needs the scopes " + String.join(" ", lacking.scopes()),
                challengeFor(lacking.scopes(), caller, request.getRequestURI()));
    }

    /** Tells the operator of a 403 that came too late to be the response's status. */
    public void warnOfLostChallenge(List<String> scopes) {
        lostChallenges.warn(() -> "A call was refused for the scopes " + InvalidTokenException.quote(scopes)
                + " after its response had begun, so the client got 200 in place of 403, and will not step up."
                + " Throw InsufficientScopeException sooner, or declare the scopes on the definition.");
    }

    private Map<String, String> challengeFor(List<String> scopes, Caller caller, String path) {
        return resourceServer == null
                ? Challenge.header(Challenge.INSUFFICIENT_SCOPE, scopes, null)
                : resourceServer.stepUp(scopes, caller, path);
    }

    /** Returns whether the request was for the protected-resource metadata, which is then sent. */
    public boolean serveMetadata(String path, HttpServletResponse response) throws IOException {
        if (resourceServer == null || !(path + "/").startsWith(METADATA_PATH + "/")) {
            return false;
        }
        HttpResponses.json(response, 200, Json.write(resourceServer.metadata(path)));
        return true;
    }
}
