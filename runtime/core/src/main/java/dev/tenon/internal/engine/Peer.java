package dev.tenon.internal.engine;

import dev.tenon.Caller;
import io.modelcontextprotocol.modern.server.McpHeaders;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a transport knows of a message's sender.
 *
 * @param headers the HTTP headers, by lower-case name
 * @param mirrored the decoded {@code Mcp-Param} headers, where the revision and transport demand them
 * @param streams whether messages can reach the sender ahead of the answer
 */
public record Peer(
        Caller caller,
        Map<String, String> headers,
        @Nullable McpHeaders mirrored,
        boolean streams) {
    public static final Peer STDIO = new Peer(Caller.LOCAL, Map.of(), null, true);

    /** A command or the dry run. Its calls are not logged, since no client made them. */
    public static final Peer IN_PROCESS = new Peer(Caller.LOCAL, Map.of(), null, false);

    @SuppressWarnings("ReferenceEquality") // A record's equals spins dozens of classes at its first use.
    boolean isLogged() {
        return this != IN_PROCESS;
    }

    public String identity() {
        return identityOf(caller);
    }

    /** What state is bound to. A signed-in user named "anonymous" is not the anonymous caller. */
    public static String identityOf(Caller caller) {
        return (caller.isAuthenticated() ? "+" : "-") + caller.id();
    }
}
