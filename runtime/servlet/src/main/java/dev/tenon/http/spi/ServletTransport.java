package dev.tenon.http.spi;

import dev.tenon.Server;
import dev.tenon.http.internal.HttpSettings;
import dev.tenon.http.internal.McpServlet;
import dev.tenon.http.internal.endpoint.AdmissionControl;
import dev.tenon.http.internal.endpoint.SseEndpoint;
import dev.tenon.http.internal.endpoint.StreamableEndpoint;
import dev.tenon.http.internal.guard.AccessSettings;
import dev.tenon.http.internal.guard.Authorization;
import dev.tenon.http.internal.guard.HostGuard;
import dev.tenon.http.internal.wire.HttpLimits;
import dev.tenon.http.internal.wire.Rejection;
import dev.tenon.http.internal.wire.RequestBodies;
import dev.tenon.http.internal.wire.ResponseChannel;
import dev.tenon.spi.launch.Endpoint;
import dev.tenon.spi.limits.CallCounts;
import dev.tenon.spi.log.Logs;
import dev.tenon.spi.server.ServerRuntime;
import dev.tenon.spi.settings.UsageException;
import dev.tenon.spi.transport.Transport;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletResponse;
import java.net.InetAddress;
import java.net.URI;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A server's HTTP side, as a servlet with all that a container must know to host it. */
public final class ServletTransport {
    /**
     * The request attribute in which a container may put a {@code BooleanSupplier}: whether there is a sign that the client
     * has gone. It is asked five times a second, so it must be cheap. A write then settles the matter.
     */
    public static final String GONE_ATTRIBUTE = ResponseChannel.GONE_ATTRIBUTE;

    /**
     * The request attribute in which an application's outermost filter may put an {@code Executor}, which runs each task on
     * the request's thread once the other filters have returned. No other thread writes to the response until then.
     */
    public static final String AFTER_FILTERS_ATTRIBUTE = ResponseChannel.AFTER_FILTERS_ATTRIBUTE;

    private static final int MIN_STATE_KEY_LENGTH = 32;

    private final HttpSettings settings;
    private final int maxUploads;
    private final AdmissionControl admissions;
    private final McpServlet servlet;

    private ServletTransport(
            ServerRuntime server,
            HttpSettings settings,
            HostGuard guard,
            Authorization authorization,
            boolean sse,
            @Nullable Server mounted) {
        String stateKey = server.settings().stateKey();
        if (stateKey != null && stateKey.length() < MIN_STATE_KEY_LENGTH) {
            throw new UsageException("MCP_STATE_KEY must have at least " + MIN_STATE_KEY_LENGTH
                    + " characters. Make one with: openssl rand -hex 32");
        }
        this.settings = settings;
        this.maxUploads = HttpLimits.maxUploads(server.settings());
        this.admissions = new AdmissionControl(server, settings.limits(), authorization.tellsCallersApart());
        this.servlet = new McpServlet(
                guard,
                authorization,
                admissions,
                new StreamableEndpoint(server, admissions, authorization, mounted != null),
                sse ? new SseEndpoint(server, admissions, authorization) : null,
                settings.routes(),
                server::pageLinks,
                mounted != null ? mounted::close : () -> {});
    }

    /** Prepares to serve on an address. It throws a {@link UsageException} if that would be unsafe. */
    public static ServletTransport listeningOn(ServerRuntime server, Endpoint endpoint, InetAddress address) {
        HttpSettings settings = HttpSettings.of(server);
        AccessSettings access = settings.access().with(server.environment());
        Authorization authorization = new Authorization(access, server, endpoint.kind() == Endpoint.Kind.SSE);
        boolean allowed = access.allowUnauthenticated() || endpoint.allowUnauthenticated();
        // An empty token is usually a secret that failed to load, and a proxy may be waiting on loopback.
        if (authorization.isOpen()
                && !allowed
                && server.environment().variables().containsKey("MCP_AUTH_TOKEN")) {
            throw new UsageException("MCP_AUTH_TOKEN is empty. Give it a value, or pass --allow-unauthenticated.");
        }
        if (!address.isLoopbackAddress() && authorization.isOpen()) {
            if (!allowed) {
                throw new UsageException("Refusing to listen on " + endpoint.host()
                        + " without authorization, since anyone who can reach it could call every tool."
                        + " Set MCP_AUTH_TOKEN or MCP_OAUTH_ISSUER, or pass --allow-unauthenticated.");
            }
            Logs.runtime().warn("Anyone who can reach {} can call every tool", endpoint.host());
        }
        return new ServletTransport(
                server,
                settings,
                new HostGuard(access, endpoint.host()),
                authorization,
                endpoint.kind() == Endpoint.Kind.SSE,
                null);
    }

    /** See {@link dev.tenon.http.Http#servlet}. */
    public static HttpServlet mount(Server mounted) {
        ServerRuntime server = mounted.unwrap(ServerRuntime.class);
        HttpSettings settings = HttpSettings.of(server);
        AccessSettings access = settings.access().with(server.environment());
        Authorization authorization = new Authorization(access, server, false);
        if (authorization.isOpen() && !access.allowUnauthenticated()) {
            throw new UsageException(
                    "A mounted server needs authorization. Set MCP_AUTH_TOKEN, or give Http.settings() a token(...), authenticator(...), oauth(...) or allowUnauthenticated().");
        }
        ServletTransport transport = new ServletTransport(
                server, settings, new HostGuard(access, "localhost"), authorization, false, mounted);
        server.attach(transport::requests);
        return transport.servlet();
    }

    public HttpServlet servlet() {
        return servlet;
    }

    /** Stopping this ends the calls and streams. The container then has only responses to flush. */
    public Transport requests() {
        return admissions;
    }

    /** How many requests may hold a thread of the container's at once. */
    public int maxBlockedRequests() {
        // Uploads, routes and replies.
        return 3 * maxUploads;
    }

    /** How many calls and streams may be open at once. */
    public int maxOpenRequests() {
        return maxUploads + CallCounts.MAX_WAITING + settings.limits().maxStreams();
    }

    public Duration idleTimeout() {
        return settings.limits().idleTimeout();
    }

    /** Tells the application the URL that clients connect to. */
    public void started(URI url) {
        settings.onStart().accept(url);
    }

    /** The JSON that a container should answer with when it refuses a request itself. */
    public static byte[] errorBody(int status, String reason) {
        return Rejection.body(
                status == HttpServletResponse.SC_REQUEST_ENTITY_TOO_LARGE ? RequestBodies.TOO_LARGE : reason);
    }
}
