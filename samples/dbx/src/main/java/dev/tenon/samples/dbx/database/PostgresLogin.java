package dev.tenon.samples.dbx.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.samples.dbx.database.UrlParams.Tls;
import java.net.URLEncoder;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Locale;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.postgresql.Driver;

/** Translates a saved connection for PostgreSQL's driver. */
final class PostgresLogin {
    /** The driver's refusal quotes the server's setting, as in "German, DMY". */
    private static final Pattern OTHER_DATE_STYLE = Pattern.compile("DateStyle.*\\b(DMY|MDY|YMD)\\b");

    private PostgresLogin() {}

    static Connection connect(Login login) throws SQLException {
        UrlParams params = login.params();
        String database = login.database().isEmpty() ? login.saved().usualPostgresDatabase() : login.database();
        String url = "jdbc:postgresql://" + params.address() + "/" + URLEncoder.encode(database, UTF_8);
        Properties properties = tls(params);
        options(params).ifPresent(value -> properties.setProperty("options", value));
        params.take("currentschema", "searchpath", "schema")
                .ifPresent(value -> properties.setProperty("currentSchema", value));
        properties.setProperty("ApplicationName", params.take("applicationname").orElse("dbx-mcp"));
        params.checkRestIsHarmless();
        properties.setProperty("user", login.saved().username());
        properties.setProperty("password", login.password());
        properties.setProperty("loginTimeout", String.valueOf(Engine.CONNECT_SECONDS));
        properties.setProperty("binaryTransfer", "false");
        try {
            // The driver's DateStyle would also undo the order of day and month that a database or role has set.
            return new Driver().connect(url, StartupSockets.omitting(properties, "TimeZone", "DateStyle"));
        } catch (SQLException e) {
            // It does insist that dates are shown in ISO form.
            Matcher style = OTHER_DATE_STYLE.matcher(String.valueOf(e.getMessage()));
            if (!style.find()) {
                throw e;
            }
            return withDateOrder(
                    new Driver().connect(url, StartupSockets.omitting(properties, "TimeZone")), style.group(1));
        }
    }

    private static Connection withDateOrder(Connection connection, String order) throws SQLException {
        try (Statement setup = connection.createStatement()) {
            setup.execute("SET DateStyle = ISO, " + order);
            return connection;
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
    }

    /** As in DBX, a zone within the options wins, which it does by coming later. */
    private static Optional<String> options(UrlParams params) {
        Optional<String> zone =
                params.take("timezone").map(name -> "-c TimeZone=" + name.replaceAll("[\\s\\\\]", "\\\\$0"));
        return Stream.concat(zone.stream(), params.take("options").stream())
                .reduce((first, second) -> first + " " + second);
    }

    private static Properties tls(UrlParams params) {
        Properties properties = new Properties();
        Optional<String> ca = params.take("sslrootcert", "sslca");
        // To libpq, "system" names the public authorities, and demands the full check.
        boolean system = ca.equals(Optional.of("system"));
        ca.filter(file -> !system).ifPresent(file -> properties.setProperty("sslrootcert", file));
        Tls asked = params.takeTls(Tls.PREFER, ca.isPresent());
        Tls tls = system ? Tls.VERIFY_FULL : asked;
        properties.setProperty("sslmode", tls.name().toLowerCase(Locale.ROOT).replace('_', '-'));
        for (String name : new String[] {"sslcert", "sslkey", "sslpassword"}) {
            params.take(name).ifPresent(value -> properties.setProperty(name, value));
        }
        if (!properties.containsKey("sslrootcert")
                && !properties.containsKey("sslcert")
                && tls.compareTo(Tls.VERIFY_CA) >= 0) {
            // DBX trusts the public authorities. The driver would look only in ~/.postgresql.
            properties.setProperty("sslfactory", "org.postgresql.ssl.DefaultJavaSSLFactory");
        }
        params.take("channelbinding").ifPresent(value -> properties.setProperty("channelBinding", value));
        return properties;
    }
}
