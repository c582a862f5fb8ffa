package dev.tenon.http.internal.endpoint;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.ClientInfo;
import dev.tenon.http.internal.wire.Rejection;
import dev.tenon.spi.json.JsonObject;
import dev.tenon.spi.protocol.ClientProfile;
import dev.tenon.spi.protocol.ProtocolVersion;
import dev.tenon.spi.transport.Session;
import java.time.Instant;
import java.util.Base64;
import java.util.Map;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The id of a session: {@code revision.capabilities.time.random}, and then the client's name and version if it gave
 * them. Any replica can read it. It needs no signature, since it holds only what a client may claim in any handshake;
 * who is calling comes from each request's credentials.
 */
final class SessionIds {
    static final String HEADER = "Mcp-Session-Id";

    /** Stands among the capabilities, where a replica that does not know it passes over it. */
    private static final String SHOWS_VIEWS = "ui";

    private static final Pattern FORM = Pattern.compile(
            "(?<version>[\\d-]{10})\\.(?<capabilities>[a-z+]{0,60})\\.(?<time>\\d{1,18})\\.[\\da-f-]{36}(\\.(?<clientName>[\\w-]{0,256})\\.(?<clientVersion>[\\w-]{0,256}))?");

    private SessionIds() {}

    static String create(Session session, Instant now) {
        ClientInfo client = session.client();
        StringJoiner capabilities = new StringJoiner("+");
        session.capabilities().forEach(capability -> capabilities.add(capability.wireName()));
        if (session.showsViews()) {
            capabilities.add(SHOWS_VIEWS);
        }
        return session.version().date() + "." + capabilities + "." + now.toEpochMilli() + "." + UUID.randomUUID()
                + (client == null ? "" : "." + encode(client.name()) + "." + encode(client.version()));
    }

    static Session read(String id) {
        Matcher parts = parts(id);
        JsonObject capabilities = new JsonObject();
        for (String name : parts.group("capabilities").split("\\+", -1)) {
            capabilities.set(name, Map.of());
        }
        if (capabilities.containsKey("url")) {
            // The id lists the modes of elicitation side by side. There, "elicitation" has always meant forms.
            capabilities.set(
                    "elicitation", new JsonObject().set("url", Map.of()).set("form", capabilities.get("elicitation")));
        }
        if (capabilities.containsKey(SHOWS_VIEWS)) {
            capabilities.set("extensions", new JsonObject().set(ClientProfile.APPS, Map.of()));
        }
        JsonObject client = new JsonObject()
                .set("name", decode(parts.group("clientName")))
                .set("version", decode(parts.group("clientVersion")));
        return Session.negotiate(new JsonObject()
                        .set("protocolVersion", parts.group("version"))
                        .set("capabilities", capabilities)
                        .set("clientInfo", client))
                .orElseThrow();
    }

    /** When the handshake was. */
    static Instant createdAt(String id) {
        return Instant.ofEpochMilli(Long.parseLong(parts(id).group("time")));
    }

    /** Whether this is one of the revisions with a handshake. */
    static boolean hasHandshake(String date) {
        return ProtocolVersion.negotiate(date).date().equals(date);
    }

    private static Matcher parts(String id) {
        Matcher parts = FORM.matcher(id);
        if (!parts.matches() || !hasHandshake(parts.group("version"))) {
            throw unknown();
        }
        return parts;
    }

    private static String encode(String text) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(text.getBytes(UTF_8));
    }

    private static @Nullable String decode(@Nullable String text) {
        try {
            return text == null ? null : new String(Base64.getUrlDecoder().decode(text), UTF_8);
        } catch (IllegalArgumentException malformed) {
            throw unknown();
        }
    }

    /** A 404 makes the client start a new session. */
    private static Rejection unknown() {
        return new Rejection(404, "Unknown session. Send initialize again.");
    }
}
