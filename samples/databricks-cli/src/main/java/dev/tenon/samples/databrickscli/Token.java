package dev.tenon.samples.databrickscli;

import static java.util.Objects.requireNonNullElse;

import dev.tenon.ToolException;
import dev.tenon.spi.json.JsonObject;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.regex.Pattern;

/** An access token. It is not a record, so that printing one shows nothing of it. */
public final class Token {
    /** More than the 120 seconds for which Apps keeps a request open. */
    private static final Duration MARGIN = Duration.ofMinutes(3);

    private static final Pattern BEARER = Pattern.compile("[\\x21-\\x7E]+");

    private final String value;
    private final Instant expiry;

    private Token(String value, Instant expiry) {
        this.value = value;
        this.expiry = expiry;
    }

    /** Reads what {@code databricks auth token} prints. */
    static Token of(JsonObject json) {
        String value = requireNonNullElse(json.text("access_token"), "");
        if (!BEARER.matcher(value).matches()) {
            throw new ToolException("`databricks auth token` printed no usable token. Update the Databricks CLI.");
        }
        try {
            return new Token(
                    value,
                    OffsetDateTime.parse(requireNonNullElse(json.text("expiry"), ""))
                            .toInstant());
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

    /** Whether it will outlast a request. */
    public boolean isFresh() {
        return Instant.now().plus(MARGIN).isBefore(expiry);
    }
}
