package dev.tenon.samples.dbx.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.ToolException;
import dev.tenon.samples.dbx.config.SavedConnection;
import java.net.URLDecoder;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A connection's address and URL parameters. They are written for DBX's own drivers, so none reaches a JDBC driver unless
 * an engine takes it by name. Names are compared without case, hyphens and underscores.
 */
final class UrlParams {
    /** From weakest to strongest. */
    enum Tls {
        DISABLE,
        PREFER,
        REQUIRE,
        VERIFY_CA,
        VERIFY_FULL
    }

    /** Leaving one of these out would weaken the connection, or make it another one. */
    private static final Pattern ESSENTIAL = Pattern.compile(
            ".*(ssl|tls|cert|verify|gss|channelbinding|requireauth).*|host|hostaddr|port|socket|dbname|user|password");

    private final SavedConnection saved;
    private final Map<String, String> values = new LinkedHashMap<>();

    UrlParams(SavedConnection saved, String query) {
        this.saved = saved;
        saved.tlsFields().forEach(this::put);
        for (String pair : query.strip().replaceFirst("^\\?", "").split("&", -1)) {
            String[] parts = pair.split("=", 2);
            put(decode(parts[0]), parts.length == 2 ? decode(parts[1]) : "");
        }
    }

    /** Returns {@code host:port}. A host that could carry more into a JDBC URL is refused. */
    String address() {
        String host = saved.host().strip().replaceAll("^\\[(.*)]$", "$1");
        if (!host.matches("[\\w.:%-]+") || saved.port() < 1 || saved.port() > 65535) {
            throw unusable("its host and port are not one TCP address");
        }
        return (host.contains(":") ? "[" + host + "]" : host) + ":" + saved.port();
    }

    /** Removes a parameter that goes by any of these names. */
    Optional<String> take(String... names) {
        List<String> found = Stream.of(names)
                .flatMap(name -> Stream.ofNullable(values.remove(name)))
                .distinct()
                .toList();
        if (found.size() > 1) {
            throw unusable("it has two values for " + names[0]);
        }
        return found.stream().findFirst();
    }

    /** Removes the settings for the TLS mode, and returns the strongest. One that requires TLS verifies a given CA. */
    Tls takeTls(Tls usual, boolean hasCa) {
        Tls tls = Stream.of(
                        take("sslmode").map(this::mode),
                        takeFlag(Tls.REQUIRE, "ssl", "usessl", "requiressl"),
                        takeFlag(Tls.VERIFY_CA, "verifyca", "verifyservercertificate"),
                        takeFlag(Tls.VERIFY_FULL, "verifyidentity"))
                .flatMap(Optional::stream)
                .max(Comparator.naturalOrder())
                .orElse(usual);
        return tls == Tls.REQUIRE && hasCa ? Tls.VERIFY_CA : tls;
    }

    /** Fails if a parameter that matters was not taken. */
    void checkRestIsHarmless() {
        for (String name : values.keySet()) {
            if (ESSENTIAL.matcher(name).matches()) {
                throw unusable("this server cannot apply its setting " + name);
            }
        }
    }

    private Optional<Tls> takeFlag(Tls meaning, String... names) {
        return Stream.of(names)
                .flatMap(name -> take(name).stream())
                .filter(value -> !value.matches("(?i)false|0|no|off"))
                // Some drivers take a mode here, as in ssl=verify-full.
                .map(value -> value.matches("(?i)true|1|yes|on") ? meaning : mode(value))
                .max(Comparator.naturalOrder());
    }

    private Tls mode(String text) {
        return switch (plain(text)) {
            case "disable", "disabled" -> Tls.DISABLE;
            case "allow", "prefer", "preferred" -> Tls.PREFER;
            case "require", "required" -> Tls.REQUIRE;
            case "verifyca" -> Tls.VERIFY_CA;
            case "verifyfull", "verifyidentity" -> Tls.VERIFY_FULL;
            default -> throw unusable("its ssl or sslmode setting is none that this server knows");
        };
    }

    private void put(String name, String value) {
        String earlier = value.isEmpty() ? null : values.put(plain(name), value);
        if (earlier != null
                && !earlier.equals(value)
                && ESSENTIAL.matcher(plain(name)).matches()) {
            throw unusable("it has two values for " + plain(name));
        }
    }

    private String decode(String text) {
        try {
            // To DBX a plus is a plus, as in time_zone=+03:00.
            return URLDecoder.decode(text.replace("+", "%2B"), UTF_8).strip();
        } catch (IllegalArgumentException quotesTheText) {
            throw unusable("its URL parameters have a % that starts no escape");
        }
    }

    ToolException unusable(String reason) {
        return Database.unusable(saved, reason);
    }

    private static String plain(String name) {
        return name.replaceAll("[-_]", "").toLowerCase(Locale.ROOT);
    }
}
