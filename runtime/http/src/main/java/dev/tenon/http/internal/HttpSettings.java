package dev.tenon.http.internal;

import static java.util.Objects.requireNonNull;

import dev.tenon.http.internal.guard.Access;
import dev.tenon.http.internal.wire.Limits;
import dev.tenon.http.route.Route;
import dev.tenon.internal.launch.Endpoint;
import java.net.URI;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;

/** What a server's code says about HTTP. It loads nothing of Jetty, since a server on stdio reads it too. */
public record HttpSettings(
        Endpoint.Defaults defaults, Access access, Limits limits, List<Mapping> routes, Consumer<URI> onStart)
        implements Endpoint.Preset {
    static final HttpSettings STANDARD = new HttpSettings(
            Endpoint.Defaults.STANDARD,
            new Access(List.of(), List.of(), null, null, false),
            Limits.STANDARD,
            List.of(),
            url -> {});

    /** One of the server's own routes. */
    public record Mapping(String method, String path, boolean isPublic, Route route) {
        private static final Set<String> RESERVED = Set.of("/mcp", "/mcp/", "/sse", "/sse/", "/messages", "/health");

        public Mapping {
            requireNonNull(route, "route");
            if (!path.startsWith("/") || RESERVED.contains(path)) {
                throw new IllegalArgumentException(
                        "A route's path must start with / and be none of " + new TreeSet<>(RESERVED) + ", got " + path);
            }
        }

        boolean covers(String requested) {
            return path.endsWith("/*")
                    ? (requested + "/").startsWith(path.substring(0, path.length() - 1))
                    : path.equals(requested);
        }

        boolean takes(String requested) {
            return method.equals(requested) || (method.equals("GET") && requested.equals("HEAD"));
        }
    }
}
