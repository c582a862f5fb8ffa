package dev.tenon.samples.proxy.auth;

import dev.tenon.samples.proxy.rpc.Failure;
import dev.tenon.samples.proxy.rpc.Json;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** An access token. It is not a record, so that printing one shows nothing of it. */
public final class Token {
    private static final Duration MARGIN = Duration.ofMinutes(1);
    private static final Pattern BEARER = Pattern.compile("[\\x21-\\x7E]+");

    private final String value;
    private final Instant expiry;

    private Token(String value, Instant expiry) {
        this.value = value;
        this.expiry = expiry;
    }

    /** Reads what {@code databricks auth token} prints. */
    static Token parse(String output) throws Failure {
        JsonNode json = Json.read(output);
        String value = Json.string(json.path("access_token"));
        if (!BEARER.matcher(value).matches()) {
            throw new Failure("`databricks auth token` printed no usable token. Update the Databricks CLI.");
        }
        try {
            return new Token(
                    value,
                    OffsetDateTime.parse(Json.string(json.path("expiry"))).toInstant());
        } catch (DateTimeParseException e) {
            // Without a known end, the token serves until the app refuses it.
            return new Token(value, Instant.MAX);
        }
    }

    /** The value of the Authorization header. */
    public String header() {
        return "Bearer " + value;
    }

    /** The text without this token. */
    public String redact(String text) {
        return text.replace(value, "[token]");
    }

    boolean isFresh() {
        return Instant.now().plus(MARGIN).isBefore(expiry);
    }
}
