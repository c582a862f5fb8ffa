package dev.tenon;

import java.util.Collection;
import java.util.Map;
import java.util.Set;

/** Who makes a call. Over HTTP, authorization decides it. On stdio and the command line it is {@link #LOCAL}. */
public final class Caller {
    /** Whoever started the process. They hold its credentials already, and so have every scope. */
    public static final Caller LOCAL = new Caller("local", false, Set.of(), Map.of());

    /** An HTTP client of a server without authorization, or of a public route. */
    public static final Caller ANONYMOUS = new Caller("anonymous", false, Set.of(), Map.of());

    private final String id;
    private final boolean authenticated;
    private final Set<String> scopes;
    private final Map<String, Object> claims;

    private Caller(String id, boolean authenticated, Set<String> scopes, Map<String, Object> claims) {
        this.id = id;
        this.authenticated = authenticated;
        this.scopes = scopes;
        this.claims = claims;
    }

    /** Returns an authenticated caller with no scopes. Requests with the same id count as one person's. */
    public static Caller of(String id) {
        if (id.isBlank()) {
            throw new IllegalArgumentException("A caller's id must not be blank");
        }
        return new Caller(id, true, Set.of(), Map.of());
    }

    /** Returns this caller with exactly these scopes. */
    public Caller withScopes(Collection<String> scopes) {
        return new Caller(id, authenticated, Set.copyOf(scopes), claims);
    }

    /** Returns this caller with exactly these claims. */
    public Caller withClaims(Map<String, ?> claims) {
        return new Caller(id, authenticated, scopes, Map.copyOf(claims));
    }

    /** The caller's name, such as a token's subject. It is logged, so it is never a secret. */
    public String id() {
        return id;
    }

    /** Whether a token or an authenticator vouched for the id. */
    public boolean isAuthenticated() {
        return authenticated;
    }

    /** Whether the caller may use tools that need this scope. */
    public boolean hasScope(String scope) {
        return this == LOCAL || scopes.contains(scope);
    }

    /** What else is known of the caller, such as the claims of a JWT. */
    public Map<String, Object> claims() {
        return claims;
    }

    /** The id alone, since claims may be secret. */
    @Override
    public String toString() {
        return id;
    }
}
