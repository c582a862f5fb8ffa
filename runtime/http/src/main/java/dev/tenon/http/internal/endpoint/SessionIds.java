package dev.tenon.http.internal.endpoint;

import dev.tenon.http.internal.wire.Rejection;
import dev.tenon.internal.bridge.Revision;
import dev.tenon.internal.bridge.Session;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An older client's session id: {@code revision.capabilities.time.random}. Any replica can read it. It needs no signature,
 * since it holds only what a client may claim in any handshake; who is calling comes from each request's credentials.
 */
final class SessionIds {
    static final String HEADER = "Mcp-Session-Id";

    private static final Pattern FORM = Pattern.compile("([\\d-]{10})\\.([a-z+]{0,40})\\.(\\d{1,18})\\.[\\da-f-]{36}");

    private SessionIds() {}

    static String create(Session session) {
        return session.revision().date() + "."
                + String.join("+", session.capabilities().keySet()) + "." + System.currentTimeMillis() + "."
                + UUID.randomUUID();
    }

    static Session read(String id) {
        Matcher parts = parts(id);
        Map<String, Object> capabilities = new HashMap<>();
        for (String name : parts.group(2).split("\\+", -1)) {
            capabilities.put(name, Map.of());
        }
        return Session.negotiate(parts.group(1), capabilities);
    }

    /** When the handshake was, in milliseconds since the epoch. */
    static long createdAt(String id) {
        return Long.parseLong(parts(id).group(3));
    }

    /** A 404 makes the client start a new session. */
    private static Matcher parts(String id) {
        Matcher parts = FORM.matcher(id);
        if (!parts.matches() || !isRevision(parts.group(1))) {
            throw new Rejection(404, "Unknown session. Send initialize again.");
        }
        return parts;
    }

    /** Whether this is one of the revisions with a handshake. */
    static boolean isRevision(String date) {
        return Revision.negotiate(date).date().equals(date);
    }
}
