package dev.tenon.samples.databricks.settings;

import dev.tenon.ToolException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;

/** Checks the addresses that tokens are sent to. */
public final class Addresses {
    private Addresses() {}

    /**
     * Returns the scheme, host and port of a bare host name, or of an address pasted from a browser.
     *
     * @param source what to call the text in an error, which never repeats it: a token may have been put there
     */
    public static URI origin(String source, String text) {
        String rule = source + " must be an https address. Plain http is for localhost only.";
        boolean bare = !text.contains("://");
        URI url;
        try {
            url = new URI((bare ? "https://" + text : text).toLowerCase(Locale.ROOT));
        } catch (URISyntaxException repeatsTheText) {
            throw new ToolException(rule);
        }
        if (url.getHost() == null || url.getUserInfo() != null || url.getPort() > 65535) {
            throw new ToolException(rule);
        }
        if (!url.getScheme().equals("https") && !(url.getScheme().equals("http") && isLoopback(url))) {
            throw new ToolException(rule);
        }
        return URI.create((bare && isLoopback(url) ? "http" : url.getScheme()) + "://" + url.getRawAuthority());
    }

    public static boolean isLoopback(URI url) {
        return url.getHost().matches("localhost|127(\\.\\d{1,3}){3}|\\[::1]");
    }
}
