package dev.tenon.spring.internal;

import dev.tenon.Caller;
import dev.tenon.spi.protocol.RequestObserver;
import java.time.Instant;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.springframework.security.authentication.AuthenticationTrustResolverImpl;
import org.springframework.security.concurrent.DelegatingSecurityContextRunnable;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.authority.AuthorityUtils;
import org.springframework.security.core.context.SecurityContext;
import org.springframework.security.core.context.SecurityContextHolderStrategy;
import org.springframework.security.oauth2.core.ClaimAccessor;
import org.springframework.security.oauth2.core.OAuth2AuthenticatedPrincipal;
import org.springframework.security.oauth2.core.OAuth2Token;
import org.springframework.security.web.authentication.preauth.PreAuthenticatedAuthenticationToken;
import org.springframework.util.ClassUtils;
import org.springframework.util.StringUtils;
import org.springframework.util.function.SingletonSupplier;

/** Makes Spring Security's authentication the caller, and gives each thread of a call its security context. */
final class SecurityCallers implements RequestObserver {
    private static final String SCOPE_PREFIX = "SCOPE_";
    private static final boolean HAS_OAUTH = ClassUtils.isPresent(
            "org.springframework.security.oauth2.core.OAuth2Token", SecurityCallers.class.getClassLoader());

    private final Supplier<SecurityContextHolderStrategy> holder;

    /** The holder is asked for late, since method security may still replace it while the context starts. */
    SecurityCallers(Supplier<SecurityContextHolderStrategy> holder) {
        this.holder = SingletonSupplier.of(holder);
    }

    /** Returns whoever has signed in on this thread. */
    Optional<Caller> current() {
        return signedIn().map(SecurityCallers::callerOf);
    }

    private Optional<Authentication> signedIn() {
        return Optional.ofNullable(holder.get().getContext().getAuthentication())
                .filter(new AuthenticationTrustResolverImpl()::isAuthenticated)
                .filter(authentication -> StringUtils.hasText(authentication.getName()));
    }

    private static Caller callerOf(Authentication authentication) {
        Set<String> scopes = new HashSet<>();
        for (String authority : AuthorityUtils.authorityListToSet(authentication.getAuthorities())) {
            // An authority that no string describes has null for its name.
            if (authority == null) {
                continue;
            }
            scopes.add(authority);
            // A token's scope must not pass for a role.
            if (authority.startsWith(SCOPE_PREFIX) && !authority.startsWith(SCOPE_PREFIX + "ROLE_")) {
                scopes.add(authority.substring(SCOPE_PREFIX.length()));
            }
        }
        Caller caller = Caller.of(authentication.getName()).withScopes(scopes);
        return HAS_OAUTH ? Tokens.describe(caller, authentication) : caller;
    }

    @Override
    public Observation begin(ObservedRequest request) {
        Authentication authentication = signedIn()
                .or(() -> Optional.of(request.sender().caller())
                        .filter(Caller::isAuthenticated)
                        .map(SecurityCallers::authenticationOf))
                .orElseGet(() -> holder.get().getContext().getAuthentication());
        return work -> {
            SecurityContext context = holder.get().createEmptyContext();
            context.setAuthentication(authentication);
            DelegatingSecurityContextRunnable inContext = new DelegatingSecurityContextRunnable(work, context);
            inContext.setSecurityContextHolderStrategy(holder.get());
            inContext.run();
        };
    }

    /** For a caller whom Tenon's own authorization let in, or whom a test names. */
    private static Authentication authenticationOf(Caller caller) {
        return new PreAuthenticatedAuthenticationToken(
                caller.id(),
                "",
                AuthorityUtils.createAuthorityList(
                        caller.scopes().stream().map(SCOPE_PREFIX::concat).toList()));
    }

    /** A class of its own, since an application may lack Spring Security's OAuth classes. */
    private static final class Tokens {
        static Caller describe(Caller caller, Authentication authentication) {
            Caller described = caller;
            if (authentication.getPrincipal() instanceof ClaimAccessor token) {
                described = caller.withClaims(token.getClaims());
            } else if (authentication.getPrincipal() instanceof OAuth2AuthenticatedPrincipal principal) {
                described = caller.withClaims(principal.getAttributes());
            }
            Instant expiry = authentication.getCredentials() instanceof OAuth2Token token ? token.getExpiresAt() : null;
            return expiry == null ? described : described.withExpiry(expiry);
        }
    }
}
