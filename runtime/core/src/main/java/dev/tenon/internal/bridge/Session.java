package dev.tenon.internal.bridge;

import dev.tenon.internal.json.Trees;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * All that is remembered of a handshake. It is a small value, so a transport may carry it in a session id.
 *
 * @param capabilities the client's, cut down to those that the engine can use
 */
public record Session(Revision revision, Map<String, Object> capabilities) {
    static Session negotiate(String requestedVersion, Map<String, Object> declared) {
        Map<String, Object> capabilities = usable(declared, "roots", "sampling", "elicitation");
        capabilities.computeIfPresent(
                "elicitation", (name, empty) -> usable(Trees.members(declared.get(name)), "form", "url"));
        return new Session(Revision.negotiate(requestedVersion), capabilities);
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
