package dev.tenon.http.internal;

import static java.util.Objects.requireNonNullElse;

import dev.tenon.Caller;
import dev.tenon.InsufficientScopeException;
import dev.tenon.PageLinks;
import dev.tenon.http.internal.endpoint.AdmissionControl;
import dev.tenon.http.internal.endpoint.SseEndpoint;
import dev.tenon.http.internal.endpoint.StreamableEndpoint;
import dev.tenon.http.internal.guard.Authorization;
import dev.tenon.http.internal.guard.HostGuard;
import dev.tenon.http.internal.wire.HttpResponses;
import dev.tenon.http.internal.wire.Rejection;
import dev.tenon.http.internal.wire.RequestBodies;
import dev.tenon.http.internal.wire.SizeLimitedRequest;
import dev.tenon.spi.json.Json;
import dev.tenon.spi.log.InternalErrors;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Takes every request through the guards, and then to its endpoint or route. */
@SuppressWarnings("serial") // No container stores a servlet.
public final class McpServlet extends HttpServlet {
    private final HostGuard guard;
    private final Authorization authorization;
    private final AdmissionControl admissions;
    private final StreamableEndpoint streamable;
    private final @Nullable SseEndpoint sse;
    private final List<HttpSettings.Mapping> routes;
    private final Supplier<PageLinks> pageLinks;
    private final Runnable onDestroy;

    public McpServlet(
            HostGuard guard,
            Authorization authorization,
            AdmissionControl admissions,
            StreamableEndpoint streamable,
            @Nullable SseEndpoint sse,
            List<HttpSettings.Mapping> routes,
            Supplier<PageLinks> pageLinks,
            Runnable onDestroy) {
        this.guard = guard;
        this.authorization = authorization;
        this.admissions = admissions;
        this.streamable = streamable;
        this.sse = sse;
        this.routes = routes;
        this.pageLinks = pageLinks;
        this.onDestroy = onDestroy;
    }

    @Override
    public void init() {
        authorization.mountAt(getServletContext().getContextPath());
    }

    @Override
    public void destroy() {
        onDestroy.run();
    }

    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response) throws IOException {
        try {
            dispatch(path(request), request, response);
        } catch (Rejection rejection) {
            rejection.writeTo(response);
        } catch (Throwable failure) {

            String message = InternalErrors.report("An HTTP request", failure);
            if (response.isCommitted()) {
                // Ending it properly would pass half a reply off as whole.
                throw new IOException(message);
            }
            response.reset();
            new Rejection(500, message).writeTo(response);
        }
    }

    private void dispatch(String path, HttpServletRequest request, HttpServletResponse response) throws Exception {
        admissions.requireRunning();
        // Probes come by address, and learn only whether calls can run.
        if (path.equals("/health")) {
            boolean stuck = admissions.isStuck();
            HttpResponses.json(
                    response,
                    stuck ? 503 : 200,
                    Json.write(
                            stuck
                                    ? Map.of(
                                            "status",
                                            "stuck",
                                            "reason",
                                            "Abandoned calls hold every slot, so no call can run")
                                    : Map.of("status", "ok")));
            return;
        }
        if (!guard.admit(request, response) || authorization.serveMetadata(path, response)) {
            return;
        }
        RequestBodies.requireWithinLimit(request.getContentLengthLong());
        if (path.equals("/mcp") || path.equals("/mcp/")) {
            streamable.serve(request, response, authorization.require(request));
        } else if (sse != null && (path.equals("/sse") || path.equals("/sse/"))) {
            sse.open(request, response, authorization.require(request));
        } else if (sse != null && path.equals(SseEndpoint.MESSAGES)) {
            sse.post(request, response, authorization.require(request));
        } else {
            route(path, request, response);
        }
    }

    private void route(String path, HttpServletRequest request, HttpServletResponse response) throws Exception {
        Set<String> allowed = new TreeSet<>();
        for (HttpSettings.Mapping mapping : routes) {
            if (!mapping.covers(path)) {
                continue;
            }
            if (mapping.takes(request.getMethod())) {
                Caller caller = mapping.isPublic()
                        ? authorization.identify(request).orElse(Caller.ANONYMOUS)
                        : authorization.require(request);
                Runnable release = admissions.admitRoute(caller);
                try {
                    request.setAttribute(PageLinks.class.getName(), pageLinks.get());
                    mapping.route().handle(new SizeLimitedRequest(request), response, caller);
                } catch (Rejection tooLarge) {
                    // The route may have begun an answer of its own. If that has been sent, this throws.
                    response.reset();
                    throw tooLarge;
                } catch (InsufficientScopeException lacking) {
                    if (response.isCommitted()) {
                        throw lacking;
                    }
                    response.reset();
                    // That took the CORS headers too, without which a page cannot read the challenge.
                    guard.admit(request, response);
                    throw authorization.forbidden(lacking, caller, request);
                } finally {
                    release.run();
                }
                return;
            }
            allowed.add(mapping.method());
        }
        if (!allowed.isEmpty()) {
            throw Rejection.onlyMethods(String.join(", ", allowed));
        }
        throw new Rejection(
                404, "Not found. MCP is at /mcp" + (sse != null ? " and /sse." : ", and /sse needs --transport sse."));
    }

    /** Under a mapping such as {@code /tools/*}, the mapping itself is the MCP endpoint. */
    private static String path(HttpServletRequest request) {
        String mapping = request.getServletPath();
        String rest = requireNonNullElse(request.getPathInfo(), "/");
        if (mapping.startsWith(Authorization.METADATA_PATH)) {
            return mapping;
        }
        return !mapping.isEmpty() && rest.equals("/") ? "/mcp" : rest;
    }
}
