package dev.tenon.samples.dbx.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What DBX's folder held when it was read. */
public final class Store {
    private final DataFolder folder;
    private final List<SavedConnection> connections;
    private final Secrets secrets;
    private final Policy policy;

    /** The keyring may ask the user each time. */
    private final Map<SavedConnection, Optional<String>> passwords = new HashMap<>();

    Store(DataFolder folder, List<Json> connections, Secrets secrets, Policy policy) {
        this.folder = folder;
        this.connections = connections.stream().map(SavedConnection::new).toList();
        this.secrets = secrets;
        this.policy = policy;
    }

    /** Reads {@code dbx.db}, or else {@code connections.json}. A folder with neither has no connections. */
    public static Store read(DataFolder folder, Settings settings) {
        if (Files.exists(folder.database())) {
            return DbxDatabase.read(folder, settings);
        }
        Path file = folder.connectionsJson();
        List<Json> connections =
                Files.notExists(file) ? List.of() : Json.read(file).items();
        Json nothing = Json.parse(file, "{}".getBytes(UTF_8));
        return new Store(
                folder,
                connections,
                new Secrets(Map.of(), Map.of(), new SecretKeys(folder, settings)),
                new Policy(nothing.get("mcp_global_policy"), new Groups(() -> nothing), settings));
    }

    public DataFolder folder() {
        return folder;
    }

    /** Every connection, also those that the policy hides. */
    public List<SavedConnection> connections() {
        return connections;
    }

    public Policy policy() {
        return policy;
    }

    /** A query string for DBX's own drivers. Since it encrypts its secrets, DBX keeps this among them. */
    public String urlParams(SavedConnection connection) {
        return secrets.get(connection, "url_params").orElseGet(connection::inlineUrlParams);
    }

    /** Looks in the connection, {@code dbx.db}, the system's keyring and {@code secrets.json}, in that order. */
    public Optional<String> password(SavedConnection connection) {
        return passwords.computeIfAbsent(connection, this::findPassword);
    }

    private Optional<String> findPassword(SavedConnection connection) {
        String account = "connection:" + connection.id() + ":password";
        return connection
                .inlinePassword()
                .or(() -> secrets.get(connection, "password"))
                .or(() -> Keyring.lookUp("dev.dbx.connections", account))
                .or(() -> Optional.of(folder.secretsJson())
                        .filter(Files::exists)
                        .map(file -> Json.read(file).get(account))
                        .filter(Json::isPresent)
                        .map(Json::text));
    }
}
