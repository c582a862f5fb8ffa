package dev.tenon.samples.dbx.database;

import dev.tenon.samples.dbx.config.SavedConnection;
import dev.tenon.samples.dbx.database.UrlParams.Tls;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.Locale;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.mariadb.jdbc.Driver;

/** Translates a saved connection for MariaDB's driver. */
final class MySqlLogin {
    private static final Pattern OFFSET = Pattern.compile("(?i)(?:GMT|UTC)?([+-]\\d\\d?)(:\\d\\d?)?");

    static {
        // At its finest level the driver logs every packet, the login too.
        System.setProperty("mariadb.logging.disable", "true");
    }

    private MySqlLogin() {}

    static Connection connect(Login login) throws SQLException {
        SavedConnection saved = login.saved();
        UrlParams params = login.params();
        String url = "jdbc:mariadb://" + params.address() + "/";
        Optional<String> ca = params.take("sslca", "sslrootcert");
        Tls tls = params.takeTls(defaultTls(saved.host(), saved.isBareMysql()), ca.isPresent());
        params.checkRestIsHarmless();

        Properties properties = fixedProperties();
        properties.setProperty("user", saved.username());
        properties.setProperty("password", login.password());
        if (!login.database().isEmpty()) {
            properties.setProperty("database", login.database());
        }
        // As in DBX, the zone comes last and wins.
        Stream.concat(
                        params.take("sessionvariables").stream(),
                        zone(params).map(name -> "time_zone='" + name + "'").stream())
                .reduce((first, second) -> first + "," + second)
                .ifPresent(variables -> properties.setProperty("sessionVariables", variables));
        ca.ifPresent(file -> properties.setProperty("serverSslCert", file));
        try {
            return connect(url, properties, tls);
        } catch (SQLException e) {
            // The driver has no "preferred" mode. It finds that the server lacks TLS before it sends the password.
            if (tls == Tls.PREFER && String.valueOf(e.getMessage()).contains("ssl not enabled in the server")) {
                return connect(url, properties, Tls.DISABLE);
            }
            throw e;
        }
    }

    /** Returns the saved zone as MySQL spells it. DBX takes the names that Rust, Java and Go drivers have for it. */
    private static Optional<String> zone(UrlParams params) {
        Optional<String> saved = params.take("timezone")
                .or(() -> params.take("connectiontimezone"))
                .or(() -> params.take("servertimezone"))
                .or(() -> params.take("loc"))
                .map(name -> name.replaceAll("^'(.*)'$", "$1"))
                .filter(name -> !name.equalsIgnoreCase("server"));
        if (!saved.orElse("UTC").matches("[\\w/+:-]+")) {
            throw params.unusable("its time zone is neither a name nor an offset");
        }
        return saved.map(MySqlLogin::spelled);
    }

    /** An offset works also where the server has no table of zones. */
    private static String spelled(String zone) {
        Matcher offset = OFFSET.matcher(zone);
        if (offset.matches()) {
            return offset.group(1) + (offset.group(2) == null ? ":00" : offset.group(2));
        }
        return switch (zone.toLowerCase(Locale.ROOT)) {
            case "utc", "z" -> "+00:00";
            case "local" ->
                OffsetDateTime.now(ZoneId.systemDefault()).getOffset().getId().replace("Z", "+00:00");
            default -> zone;
        };
    }

    /** What DBX does when a connection says nothing of TLS. It insists on it for TiDB Cloud. */
    static Tls defaultTls(String host, boolean bare) {
        if (host.strip().toLowerCase(Locale.ROOT).endsWith(".tidbcloud.com")) {
            return Tls.REQUIRE;
        }
        return bare ? Tls.DISABLE : Tls.PREFER;
    }

    private static Connection connect(String url, Properties properties, Tls tls) throws SQLException {
        properties.setProperty(
                "sslMode",
                switch (tls) {
                    case DISABLE -> "disable";
                    case PREFER, REQUIRE -> "trust";
                    case VERIFY_CA -> "verify-ca";
                    case VERIFY_FULL -> "verify-full";
                });
        return new Driver().connect(url, properties);
    }

    private static Properties fixedProperties() {
        Properties properties = new Properties();
        properties.setProperty("connectTimeout", String.valueOf(Engine.CONNECT_SECONDS * 1000));
        properties.setProperty("socketTimeout", String.valueOf(Engine.CONNECT_SECONDS * 1000));
        properties.setProperty("allowMultiQueries", "false");
        properties.setProperty("allowLocalInfile", "false");
        // MySQL 8 needs this to sign in without TLS. DBX's driver does the same.
        properties.setProperty("allowPublicKeyRetrieval", "true");
        // DBX and the mysql command count the rows that changed, not those that matched.
        properties.setProperty("useAffectedRows", "true");
        properties.setProperty("tinyInt1isBit", "false");
        properties.setProperty("forceConnectionTimeZoneToSession", "false");
        return properties;
    }
}
