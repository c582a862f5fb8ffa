package dev.tenon.samples.databricks.web;

import dev.tenon.Caller;
import dev.tenon.Extension;
import dev.tenon.Server;
import dev.tenon.http.Http;
import dev.tenon.samples.databricks.settings.Bundle;
import dev.tenon.samples.databricks.settings.Settings;
import dev.tenon.samples.databricks.workspace.Workspace;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Says where the server listens, who may call it, and what it serves besides {@code /mcp}. */
public final class Site {
    private Site() {}

    /** The server is asked for at each request, since it is built with this extension. */
    public static Extension http(Workspace workspace, Supplier<Server> server) {
        Settings settings = workspace.settings();
        Http.Settings http = Http.settings()
                .port(settings.port())
                .route(
                        "GET",
                        "/",
                        (request, response, caller) ->
                                LandingPage.serve(workspace, server.get().definitions(), request, response, caller))
                .route("GET", "/databricks-proxy.jar", (request, response, caller) -> sendProxy(response));
        if (settings.onApps()) {
            // Only the platform's gateway can reach the port. It signs callers in, and its Host header is undocumented.
            http.streamableHttp().host("0.0.0.0").allowHosts("*").authenticator(request -> {
                Optional<Caller> caller = forwardedCaller(request);
                caller.ifPresent(workspace::heardFrom);
                return caller;
            });
        }
        return http.build();
    }

    /** The one place that believes a forwarded identity. */
    private static Optional<Caller> forwardedCaller(HttpServletRequest request) {
        Map<String, String> claims = header(request, "X-Forwarded-Access-Token")
                .map(token -> Map.of(Workspace.TOKEN_CLAIM, token))
                .orElse(Map.of());
        return header(request, "X-Forwarded-Email")
                .or(() -> header(request, "X-Forwarded-User"))
                .map(user -> Caller.of(user).withClaims(claims));
    }

    static Optional<String> header(HttpServletRequest request, String name) {
        return Optional.ofNullable(request.getHeader(name)).filter(value -> !value.isBlank());
    }

    private static void sendProxy(HttpServletResponse response) throws IOException {
        response.setContentType("application/java-archive");
        Files.copy(Bundle.proxy(), response.getOutputStream());
    }
}
