package dev.tenon.http.internal;

import dev.tenon.http.internal.endpoint.SseEndpoint;
import dev.tenon.http.internal.endpoint.StreamableEndpoint;
import dev.tenon.http.internal.endpoint.Traffic;
import dev.tenon.http.internal.guard.Access;
import dev.tenon.http.internal.guard.Authorization;
import dev.tenon.http.internal.guard.HostGuard;
import dev.tenon.internal.connection.Transport;
import dev.tenon.internal.launch.AssembledServer;
import dev.tenon.internal.launch.Endpoint;
import dev.tenon.internal.launch.Modules;
import dev.tenon.internal.launch.UsageException;
import dev.tenon.internal.log.Logs;
import dev.tenon.internal.question.StateCodec;
import jakarta.servlet.http.HttpServlet;
import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.util.List;

/** Assembles a server's HTTP side. The runtime finds it by name. */
public final class HttpModule implements Modules.Http {
    @Override
    public Transport start(AssembledServer server, Endpoint endpoint) {
        HttpSettings settings = settings(server);
        InetAddress address = resolve(endpoint.host());
        Access access = settings.access().withEnvironment();
        Authorization authorization = new Authorization(access, server.engine().catalog());
        boolean allowed = access.allowUnauthenticated() || endpoint.allowUnauthenticated();
        // An empty token is usually a secret that failed to load, and a proxy may be waiting on loopback.
        if (authorization.isOpen() && !allowed && System.getenv("MCP_AUTH_TOKEN") != null) {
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
        HostGuard guard = new HostGuard(access, endpoint.host());
        FrontDoor door = door(server, settings, guard, authorization, endpoint.kind() == Endpoint.Kind.SSE, () -> {});
        JettyTransport jetty = new JettyTransport(door, address, endpoint.port(), settings.limits());
        String host = address.isAnyLocalAddress() ? "localhost" : HostGuard.bracketed(endpoint.host());
        URI url = URI.create(
                "http://" + host + ":" + jetty.port() + (endpoint.kind() == Endpoint.Kind.SSE ? "/sse" : "/mcp"));
        Logs.runtime()
                .info(
                        "Serving {} at {}{}",
                        server.engine().catalog().name(),
                        url,
                        address.isAnyLocalAddress() ? " and on every interface" : "");
        settings.onStart().accept(url);
        return jetty;
    }

    public static HttpServlet mount(AssembledServer server) {
        HttpSettings settings = settings(server);
        Access access = settings.access().withEnvironment();
        Authorization authorization = new Authorization(access, server.engine().catalog());
        if (authorization.isOpen() && !access.allowUnauthenticated()) {
            throw new UsageException(
                    "A mounted server needs authorization. Set MCP_AUTH_TOKEN, or give Http.settings() an authenticator(...), oauth(...) or allowUnauthenticated().");
        }
        FrontDoor door =
                door(server, settings, new HostGuard(access, "localhost"), authorization, false, server::close);
        server.mount(door::traffic);
        return door;
    }

    private static FrontDoor door(
            AssembledServer server,
            HttpSettings settings,
            HostGuard guard,
            Authorization authorization,
            boolean sse,
            Runnable onDestroy) {
        int keyLength = StateCodec.sharedKey().length();
        if (keyLength > 0 && keyLength < StateCodec.MIN_KEY_LENGTH) {
            throw new UsageException(StateCodec.KEY_VARIABLE + " must have at least " + StateCodec.MIN_KEY_LENGTH
                    + " characters. Make one with: openssl rand -hex 32");
        }
        Traffic traffic = new Traffic(settings.limits(), authorization.tellsCallersApart());
        return new FrontDoor(
                guard,
                authorization,
                traffic,
                new StreamableEndpoint(server.engine(), traffic, authorization),
                sse ? new SseEndpoint(server.engine(), traffic) : null,
                settings.routes(),
                onDestroy);
    }

    private static HttpSettings settings(AssembledServer server) {
        List<HttpSettings> given = server.extensions(HttpSettings.class);
        if (given.size() > 1) {
            throw new UsageException("The builder was given Http.settings() more than once. Put them all in one.");
        }
        return given.isEmpty() ? HttpSettings.STANDARD : given.get(0);
    }

    private static InetAddress resolve(String host) {
        try {
            return InetAddress.getByName(host);
        } catch (UnknownHostException e) {
            throw new UsageException("Cannot listen on " + host + ": no such host");
        }
    }
}
