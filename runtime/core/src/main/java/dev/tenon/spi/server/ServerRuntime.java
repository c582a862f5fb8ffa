package dev.tenon.spi.server;

import dev.tenon.Changes;
import dev.tenon.PageLinks;
import dev.tenon.Server;
import dev.tenon.ServerSettings;
import dev.tenon.spi.codec.CodecContext;
import dev.tenon.spi.limits.CallCounts;
import dev.tenon.spi.protocol.ProtocolFeature;
import dev.tenon.spi.protocol.ProtocolMethod;
import dev.tenon.spi.protocol.ServerCapabilities;
import dev.tenon.spi.protocol.ServerInfo;
import dev.tenon.spi.settings.Environment;
import dev.tenon.spi.transport.Connection;
import dev.tenon.spi.transport.Session;
import dev.tenon.spi.transport.Transport;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a transport, the command line or the test kit needs of a server. Get it from {@link Server#unwrap}. */
public interface ServerRuntime {
    ServerInfo info();

    ServerCapabilities capabilities();

    /** The settings from code, with the environment's variables applied. It throws if one of those is malformed. */
    ServerSettings settings();

    Environment environment();

    PageLinks pageLinks();

    /** Returns what the builder's extensions registered under a type, in order. */
    <T> List<T> registered(Class<T> type);

    /** Every scope that anything declares. */
    Set<String> declaredScopes();

    /** The folders and single files that the processor read, relative to the project's. */
    List<String> projectFolders();

    /** The protocol methods that the server answers. */
    List<ProtocolMethod> methods();

    /** Writes and reads values as the server's tools do. */
    CodecContext codecs();

    /** The same for the tool of this name or the resource at this URI, which may be another framework's. */
    CodecContext codecsOf(String nameOrUri);

    /** Whether a declared type is left to Jackson. */
    boolean usesJackson();

    /** Opens a conversation, with the session that a transport has restored or with none. */
    Connection connect(@Nullable Session session);

    /**
     * Has the JVM load and compile the code of a call in the background, while no real call runs. None of the user's
     * code is run.
     *
     * @param stateless whether the client's revision has no handshake
     */
    void warmUp(boolean stateless);

    /** Starts the server's one transport, which closing the server stops. If the start fails, the server closes. */
    Transport attach(Supplier<Transport> start);

    /**
     * Ends subscriptions and open questions, and waits this long for the other answers. It then cancels what is left
     * and answers it with an error. A write gets a second more, and its result is sent if it comes.
     */
    void drain(Duration grace) throws InterruptedException;

    /** After this long, cancels every request that has not begun to change anything. It returns at once. */
    void stopReadsAfter(Duration delay);

    CallCounts callCounts();

    /** As {@link Server#close}, with another time for calls to finish in. */
    void close(Duration grace);

    /** Returns a new server like this one, with one more feature. The two share their objects. */
    Server withFeature(ProtocolFeature feature);

    /** Sends this server's change notifications to another server's clients from now on. */
    void forwardChangesTo(Changes other);
}
