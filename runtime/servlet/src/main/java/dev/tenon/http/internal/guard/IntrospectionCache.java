package dev.tenon.http.internal.guard;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tenon.spi.text.Sha256;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** Keeps the issuer's answers by the hash of each token. Requests that arrive together with one token share a question. */
final class IntrospectionCache implements TokenClaims.Reader {
    static final int MAX_ACTIVE = 10_000;
    static final int MAX_REFUSED = 1000;

    /** Short, because an issuer's replica may not yet know a new token. */
    private static final Duration REFUSAL_TIME = Duration.ofSeconds(5);

    /** Has either the claims or the reason for a refusal. */
    private record IssuerAnswer(@Nullable TokenClaims claims, String refusal, Instant keepUntil) {}

    private final TokenClaims.Reader issuer;
    private final Duration cacheTime;
    private final Clock clock;

    // Two maps, so that made-up tokens cannot push out real ones. Each begins with the least recently used.
    private final Map<String, IssuerAnswer> active = new LinkedHashMap<>(16, 0.75f, true);
    private final Map<String, IssuerAnswer> refused = new LinkedHashMap<>(16, 0.75f, true);
    private final Map<String, FutureTask<IssuerAnswer>> asking = new HashMap<>();

    IntrospectionCache(TokenClaims.Reader issuer, Duration cacheTime, Clock clock) {
        this.issuer = issuer;
        this.cacheTime = cacheTime;
        this.clock = clock;
    }

    @Override
    public TokenClaims read(String token) throws InvalidTokenException, IOException {
        IssuerAnswer answer = answer(token);
        if (answer.claims() == null) {
            throw new InvalidTokenException(answer.refusal());
        }
        return answer.claims();
    }

    private IssuerAnswer answer(String token) throws IOException {
        String key = Sha256.hex(token.getBytes(UTF_8));
        FutureTask<IssuerAnswer> question;
        synchronized (this) {
            IssuerAnswer kept = active.containsKey(key) ? active.get(key) : refused.get(key);
            if (kept != null && clock.instant().isBefore(kept.keepUntil())) {
                return kept;
            }
            active.remove(key);
            refused.remove(key);
            question = asking.computeIfAbsent(key, unused -> new FutureTask<>(() -> askAndKeep(key, token)));
        }
        // Only the first thread to get here runs it.
        question.run();
        try {
            return question.get();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof IOException outOfReach) {
                throw outOfReach;
            }
            throw new IllegalStateException("Introspection failed", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("Interrupted while waiting for introspection", e);
        }
    }

    private IssuerAnswer askAndKeep(String key, String token) throws IOException {
        try {
            IssuerAnswer answer = ask(token);
            keep(key, answer);
            return answer;
        } finally {
            synchronized (this) {
                asking.remove(key);
            }
        }
    }

    private IssuerAnswer ask(String token) throws IOException {
        Instant now = clock.instant();
        Instant latest = now.plus(cacheTime);
        try {
            TokenClaims claims = issuer.read(token);
            Date expiry = claims.set().getExpirationTime();
            return new IssuerAnswer(claims, "", expiry == null ? latest : earlier(latest, expiry.toInstant()));
        } catch (InvalidTokenException e) {
            return new IssuerAnswer(null, requireNonNull(e.getMessage()), earlier(latest, now.plus(REFUSAL_TIME)));
        }
    }

    private synchronized void keep(String key, IssuerAnswer answer) {
        if (!clock.instant().isBefore(answer.keepUntil())) {
            return;
        }
        boolean isActive = answer.claims() != null;
        Map<String, IssuerAnswer> answers = isActive ? active : refused;
        answers.put(key, answer);
        if (answers.size() > (isActive ? MAX_ACTIVE : MAX_REFUSED)) {
            answers.remove(answers.keySet().iterator().next());
        }
    }

    private static Instant earlier(Instant one, Instant other) {
        return one.isBefore(other) ? one : other;
    }
}
