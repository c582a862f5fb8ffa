package dev.tenon.samples.dbx.config;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A connection as DBX saved it. Text that is not set is empty. It has no {@code toString}, as it may hold a password. */
public final class SavedConnection {
    private final Json json;

    SavedConnection(Json json) {
        this.json = json;
        for (String field : List.of("id", "name", "db_type", "host")) {
            json.get(field).required();
        }
    }

    public String name() {
        return json.get("name").text();
    }

    /** DBX's name for the kind of database, such as {@code postgres}. */
    public String type() {
        return json.get("db_type").text().toLowerCase(Locale.ROOT);
    }

    /** Whether this is Doris, StarRocks or their like, which speak only part of MySQL. */
    public boolean isBareMysql() {
        Set<String> bare = Set.of("doris", "starrocks", "selectdb");
        return bare.contains(type())
                || bare.contains(json.get("driver_profile").text().toLowerCase(Locale.ROOT));
    }

    /** The host, or a database file's path. */
    public String host() {
        return json.get("host").text();
    }

    public int port() {
        return json.get("port").number();
    }

    public String username() {
        return json.get("username").text();
    }

    public String database() {
        return json.get("database").text();
    }

    /** The database that DBX opens on a PostgreSQL server. A driver would take the user's name for a missing one. */
    public String usualPostgresDatabase() {
        if (type().equals("redshift")) {
            return "dev";
        }
        return isCockroach() ? "defaultdb" : "postgres";
    }

    /** Whether this is CockroachDB, or KWDB, which derives from it. */
    public boolean isCockroach() {
        return type().equals("kwdb") || json.get("driver_profile").text().equals("cockroachdb");
    }

    /** The TLS settings that DBX keeps in fields, under their names in a URL. */
    public Map<String, String> tlsFields() {
        return Map.of(
                "ssl", json.get("ssl").isTrue() ? "true" : "",
                "sslrootcert", json.get("ca_cert_path").text(),
                "sslcert", json.get("client_cert_path").text(),
                "sslkey", json.get("client_key_path").text());
    }

    /** Whether DBX reaches the database through SSH, a proxy or another tunnel. */
    public boolean isTunnelled() {
        return json.get("ssh_enabled").isTrue()
                || json.get("proxy_enabled").isTrue()
                || Stream.of("transport_layers", "ssh_tunnels")
                        .flatMap(layers -> json.get(layers).items().stream())
                        .map(layer -> layer.get("enabled"))
                        .anyMatch(Json::isTrueOrAbsent);
    }

    public String id() {
        return json.get("id").text();
    }

    Optional<Integer> timeoutSeconds() {
        return Optional.of(json.get("query_timeout_secs"))
                .filter(Json::isPresent)
                .map(Json::number);
    }

    String inlineUrlParams() {
        return json.get("url_params").text();
    }

    Optional<String> inlinePassword() {
        return Optional.of(json.get("password").text()).filter(password -> !password.isEmpty());
    }

    /** DBX keeps agents from writing to production, too. */
    boolean isProtected() {
        return json.get("read_only").isTrue()
                || json.get("is_production").isTrue()
                || !json.get("production_databases").items().isEmpty();
    }
}
