package dev.tenon.spi.transport;

import static java.util.Objects.requireNonNullElse;

import dev.tenon.ClientInfo;
import dev.tenon.spi.json.JsonObject;
import dev.tenon.spi.protocol.ClientCapability;
import dev.tenon.spi.protocol.ClientProfile;
import dev.tenon.spi.protocol.ProtocolVersion;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * All that is remembered of a handshake. It is a small value, so a transport may carry it in a session id.
 *
 * @param capabilities the client's, cut down to those that the revision has and the server can use
 * @param showsViews whether the client declared MCP Apps, the one extension that works under a handshake
 */
public record Session(
        ProtocolVersion version,
        Set<ClientCapability> capabilities,
        @Nullable ClientInfo client,
        boolean showsViews) {
    /** Longer names are cut, so that a session id stays short. */
    private static final int MAX_NAME_LENGTH = 64;

    /** Creates a session with a client that shows no views. */
    public Session(ProtocolVersion version, Set<ClientCapability> capabilities, @Nullable ClientInfo client) {
        this(version, capabilities, client, false);
    }

    /** Agrees on a session from the parameters of {@code initialize}, or returns nothing if they name no revision. */
    public static Optional<Session> negotiate(JsonObject params) {
        String requested = params.text("protocolVersion");
        if (requested == null) {
            return Optional.empty();
        }
        ProtocolVersion version = ProtocolVersion.negotiate(requested);
        JsonObject declared = params.object("capabilities");
        JsonObject modes = declared.object("elicitation");
        Set<ClientCapability> capabilities = new TreeSet<>();
        for (ClientCapability capability : ClientCapability.values()) {
            JsonObject holder = capability == ClientCapability.URL ? modes : declared;
            if (holder.get(capability.wireName()) instanceof Map) {
                capabilities.add(capability);
            }
        }
        if (!version.has(ProtocolVersion.Trait.URL_ELICITATION)) {
            capabilities.remove(ClientCapability.URL);
        }
        if (!version.has(ProtocolVersion.Trait.ELICITATION)
                || (modes.containsKey("url") && !modes.containsKey("form"))) {
            capabilities.remove(ClientCapability.ELICITATION);
        }
        JsonObject info = params.object("clientInfo");
        String name = info.text("name");
        ClientInfo client =
                name == null ? null : new ClientInfo(cut(name), cut(requireNonNullElse(info.text("version"), "")));
        // Without _meta a client could not tell which tools are not for the model.
        boolean showsViews = version.has(ProtocolVersion.Trait.META)
                && declared.object("extensions").get(ClientProfile.APPS) instanceof Map;
        return Optional.of(new Session(version, capabilities, client, showsViews));
    }

    private static String cut(String text) {
        int end = Math.min(text.length(), MAX_NAME_LENGTH);
        return text.substring(0, end < text.length() && Character.isLowSurrogate(text.charAt(end)) ? end - 1 : end);
    }
}
