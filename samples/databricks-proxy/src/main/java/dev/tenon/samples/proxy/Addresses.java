package dev.tenon.samples.proxy;

import dev.tenon.samples.proxy.rpc.Failure;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;
import java.util.regex.Pattern;

/** Turns addresses as people paste them into the ones the proxy uses. */
final class Addresses {
    /** By spelling alone: what a name resolves to can change between a check and a connection. */
    private static final Pattern LOOPBACK =
            Pattern.compile("localhost|127(\\.\\d{1,3}){3}|\\[(::1|0:0:0:0:0:0:0:1)]", Pattern.CASE_INSENSITIVE);

    private Addresses() {}

    /** The app's MCP endpoint, which ends in {@code /mcp/}. */
    static URI endpoint(String appUrl) throws Failure {
        URI app = parse(appUrl, "--databricks-app-url (or DATABRICKS_APP_URL)");
        return URI.create(origin(app) + app.getRawPath().replaceFirst("(/+mcp)?/*$", "") + "/mcp/" + query(app));
    }

    /** The workspace, with its query, from which the CLI reads a workspace id. */
    static String workspace(String host) throws Failure {
        URI workspace = parse(host, "--databricks-host (or DATABRICKS_HOST)");
        return origin(workspace) + query(workspace);
    }

    static boolean isLoopback(URI uri) {
        return LOOPBACK.matcher(uri.getHost()).matches();
    }

    private static URI parse(String value, String setting) throws Failure {
        String text = value.strip();
        if (text.isEmpty()) {
            throw new Failure("Set " + setting + ".");
        }
        boolean bare = !text.contains("://");
        URI uri;
        try {
            uri = new URI(bare ? "https://" + text : text).parseServerAuthority();
        } catch (URISyntaxException e) {
            throw new Failure(setting + " is not a URL: " + e.getReason() + ".");
        }
        if (uri.getHost() == null || uri.getPort() > 65_535) {
            throw new Failure(setting + " has no valid host and port.");
        }
        if (uri.getRawUserInfo() != null) {
            throw new Failure(setting + " must not hold a user name or password.");
        }
        if (bare && isLoopback(uri)) {
            return URI.create("http://" + text);
        }
        if (!"https".equalsIgnoreCase(uri.getScheme())
                && !("http".equalsIgnoreCase(uri.getScheme()) && isLoopback(uri))) {
            throw new Failure(setting + " must begin with https://, since a token is never sent unencrypted.");
        }
        return uri;
    }

    private static String origin(URI uri) {
        return (uri.getScheme() + "://" + uri.getRawAuthority()).toLowerCase(Locale.ROOT);
    }

    private static String query(URI uri) {
        return uri.getRawQuery() == null ? "" : "?" + uri.getRawQuery();
    }
}
