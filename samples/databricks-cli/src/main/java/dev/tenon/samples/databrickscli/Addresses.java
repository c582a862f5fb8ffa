package dev.tenon.samples.databrickscli;

import dev.tenon.ToolException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;
import java.util.regex.Pattern;

/** Checks the addresses that tokens are sent to. */
public final class Addresses {
    /** By spelling alone: what a name resolves to can change between a check and a connection. */
    private static final Pattern LOOPBACK =
            Pattern.compile("localhost|127(\\.\\d{1,3}){3}|\\[(::1|0:0:0:0:0:0:0:1)]", Pattern.CASE_INSENSITIVE);

    private Addresses() {}

    /**
     * Reads a bare host name, or an address pasted from a browser.
     *
     * @param source what to call the text in an error, which never repeats it: a token may have been put there
     */
    public static URI parse(String source, String value) {
        String text = value.strip();
        if (text.isEmpty()) {
            throw new ToolException("Set " + source + ".");
        }
        boolean bare = !text.contains("://");
        URI uri;
        try {
            uri = new URI(bare ? "https://" + text : text).parseServerAuthority();
        } catch (URISyntaxException e) {
            throw new ToolException(source + " is not a URL: " + e.getReason() + ".");
        }
        if (uri.getHost() == null || uri.getPort() > 65_535) {
            throw new ToolException(source + " has no valid host and port.");
        }
        if (uri.getRawUserInfo() != null) {
            throw new ToolException(source + " must not hold a user name or password.");
        }
        if (bare && isLoopback(uri)) {
            return URI.create("http://" + text);
        }
        if (!"https".equalsIgnoreCase(uri.getScheme())
                && !("http".equalsIgnoreCase(uri.getScheme()) && isLoopback(uri))) {
            throw new ToolException(source + " must begin with https://, since a token is never sent unencrypted.");
        }
        return uri;
    }

    /** Returns the scheme, host and port of what {@link #parse} reads. */
    public static URI origin(String source, String text) {
        return origin(parse(source, text));
    }

    public static URI origin(URI uri) {
        return URI.create((uri.getScheme() + "://" + uri.getRawAuthority()).toLowerCase(Locale.ROOT));
    }

    public static boolean isLoopback(URI uri) {
        return LOOPBACK.matcher(uri.getHost()).matches();
    }
}
