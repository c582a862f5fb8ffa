package dev.tenon.samples.dbx.database;

import dev.tenon.samples.dbx.config.SavedConnection;
import dev.tenon.samples.dbx.database.UrlParams.Tls;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Locale;
import java.util.Optional;
import java.util.Properties;
import java.util.function.Supplier;
import org.mariadb.jdbc.Driver;

/** Translates a saved connection for MariaDB's driver. */
final class MySqlLogin {
    static {
        // At its finest level the driver logs every packet, the login too.
        System.setProperty("mariadb.logging.disable", "true");
    }

    private MySqlLogin() {}

    static Connection connect(SavedConnection saved, Supplier<String> password) throws SQLException {
        UrlParams params = new UrlParams(saved);
        String url = "jdbc:mariadb://" + params.address() + "/";
        Optional<String> ca = params.take("sslca", "sslrootcert");
        Tls tls = params.takeTls(defaultTls(saved.host(), saved.isBareMysql()), ca.isPresent());
        params.checkRestIsHarmless();

        Properties properties = fixedProperties();
        properties.setProperty("user", saved.username());
        properties.setProperty("password", password.get());
        if (!saved.database().isEmpty()) {
            properties.setProperty("database", saved.database());
        }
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
        properties.setProperty("allowMultiQueries", "false");
        properties.setProperty("allowLocalInfile", "false");
        // MySQL 8 needs this to sign in without TLS. DBX's driver does the same.
        properties.setProperty("allowPublicKeyRetrieval", "true");
        properties.setProperty("tinyInt1isBit", "false");
        properties.setProperty("forceConnectionTimeZoneToSession", "false");
        return properties;
    }
}
