package dev.tenon.processor.read.view;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One list of a view's content security policy. It matches addresses as a browser does. */
final class Origins {
    private static final Pattern ORIGIN = Pattern.compile(
            "(?<scheme>https?|wss?)://(?<host>(\\*\\.)?[a-z0-9_-]+(\\.[a-z0-9_-]+)*)(:(?<port>\\d{1,5}|\\*))?");

    private final String setting;
    private final List<String> declared = new ArrayList<>();

    /** Takes the name of the {@code <meta>} that declares it. */
    Origins(String setting) {
        this.setting = setting;
    }

    String setting() {
        return setting;
    }

    List<String> declared() {
        return declared.stream().distinct().toList();
    }

    void declare(String written, Place place) {
        String origin = written.toLowerCase(Locale.ROOT).replaceFirst("/$", "");
        if (ORIGIN.matcher(origin).matches()) {
            declared.add(origin);
        } else {
            place.refuse("has \"" + written + "\", which is not an origin. Write one such as https://example.com or"
                    + " https://*.example.com, without a path.");
        }
    }

    /** Returns why a host would not load an outside address, if it would not. */
    Optional<String> whyBlocked(Address address) {
        Matcher wanted = ORIGIN.matcher(address.origin());
        if (!wanted.matches()) {
            return Optional.of(
                    "loads " + address + ", which hosts block. Name a file of the project, or a web address.");
        }
        return declared.stream().map(ORIGIN::matcher).anyMatch(each -> each.matches() && allows(each, wanted))
                ? Optional.empty()
                : Optional.of("loads " + address + ", which hosts block unless the view declares it. Add <meta name=\""
                        + setting + "\" content=\"" + address.origin() + "\">.");
    }

    private static boolean allows(Matcher source, Matcher wanted) {
        String scheme = wanted.group("scheme");
        String host = source.group("host");
        String defaultPort = scheme.endsWith("s") && !scheme.equals("ws") ? "443" : "80";
        String port = Optional.ofNullable(source.group("port")).orElse(defaultPort);
        return (scheme.equals(source.group("scheme")) || scheme.equals(source.group("scheme") + "s"))
                && (host.startsWith("*")
                        ? wanted.group("host").endsWith(host.substring(1))
                        : wanted.group("host").equals(host))
                && (port.equals("*")
                        || port.equals(Optional.ofNullable(wanted.group("port")).orElse(defaultPort)));
    }
}
