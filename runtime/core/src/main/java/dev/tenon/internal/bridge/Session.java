package dev.tenon.internal.bridge;

import java.util.LinkedHashMap;
import java.util.Map;

/**
 * All that is remembered of a handshake. It is a small value, so a transport may carry it in a session id.
 *
 * @param capabilities the client's, cut down to those that the engine can use
 */
public record Session(Revision revision, Map<String, Object> capabilities) {
    /** Agrees on a revision, and keeps those of the declared capabilities that it has. */
    public static Session negotiate(String requestedVersion, Map<String, Object> declared) {
        Revision revision = Revision.negotiate(requestedVersion);
        Map<String, Object> capabilities = usable(declared, "roots", "sampling");
        if (declared.get("elicitation") instanceof Map<?, ?> modes
                && !revision.isBefore(Revision.V2025_06_18)
                && (modes.containsKey("form") || !modes.containsKey("url"))) {
            capabilities.put("elicitation", Map.of());
        }
        return new Session(revision, capabilities);
    }

    private static Map<String, Object> usable(Map<String, Object> declared, String... names) {
        Map<String, Object> usable = new LinkedHashMap<>();
        for (String name : names) {
            if (declared.get(name) instanceof Map) {
                usable.put(name, Map.of());
            }
        }
        return usable;
    }
}
