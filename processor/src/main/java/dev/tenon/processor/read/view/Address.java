package dev.tenon.processor.read.view;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a view writes in a {@code src} or a {@code url()}, read as leniently as a browser does. */
record Address(String text) {
    private static final Pattern SCHEME = Pattern.compile("([a-zA-Z][a-zA-Z0-9+.-]*):");
    private static final Pattern AUTHORITY = Pattern.compile("(?:[^/:]+:)?//(?:[^/?#]*@)?([^/?#]*)");

    Address {
        text = text.strip().replace('\\', '/');
    }

    /** Whether it loads nothing, as {@code #gradient} does. */
    boolean isWithinPage() {
        return text.isEmpty() || text.startsWith("#");
    }

    boolean isLocal() {
        return scheme().isEmpty();
    }

    /** In lower case. Hosts serve views over HTTPS, so that is the scheme of {@code //example.com}. */
    String scheme() {
        Matcher scheme = SCHEME.matcher(text);
        return scheme.lookingAt() ? scheme.group(1).toLowerCase(Locale.ROOT) : text.startsWith("//") ? "https" : "";
    }

    /** Such as {@code https://example.com:8443}, or only a scheme if it names no host. */
    String origin() {
        Matcher authority = AUTHORITY.matcher(text);
        return authority.lookingAt() ? scheme() + "://" + authority.group(1).toLowerCase(Locale.ROOT) : scheme() + ":";
    }

    /** The file that a local address names. */
    String path() {
        String path = text.split("[?#]", 2)[0];
        try {
            return URLDecoder.decode(path.replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException strayPercentSign) {
            return path;
        }
    }

    /** With its {@code #}, or empty. */
    String fragment() {
        return text.contains("#") ? text.substring(text.indexOf('#')) : "";
    }

    /** Short enough for a message. */
    @Override
    public String toString() {
        return text.length() <= 100 ? text : text.substring(0, 100) + "...";
    }
}
