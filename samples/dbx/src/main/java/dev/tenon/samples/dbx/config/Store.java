package dev.tenon.samples.dbx.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What DBX's folder held when it was read. */
public final class Store {
    private final DataFolder folder;
    private final List<SavedConnection> connections;
    private final Map<String, String> passwordsById;
    private final Policy policy;

    Store(DataFolder folder, List<Json> connections, Map<String, String> passwordsById, Json app, Settings settings) {
        this.folder = folder;
        this.connections = connections.stream().map(SavedConnection::new).toList();
        this.passwordsById = passwordsById;
        this.policy = new Policy(app.get("mcp_global_policy"), settings);
    }

    /** Reads {@code dbx.db}, or else {@code connections.json}. A folder with neither has no connections. */
    public static Store read(DataFolder folder, Settings settings) {
        if (Files.exists(folder.database())) {
            return DbxDatabase.read(folder, settings);
        }
        Path file = folder.connectionsJson();
        List<Json> connections =
                Files.notExists(file) ? List.of() : Json.read(file).items();
        return new Store(folder, connections, Map.of(), Json.parse(file, "{}".getBytes(UTF_8)), settings);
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

    /** Looks in the connection, {@code dbx.db}, the system's keyring and {@code secrets.json}, in that order. */
    public Optional<String> password(SavedConnection connection) {
        String account = "connection:" + connection.id() + ":password";
        return connection
                .inlinePassword()
                .or(() -> Optional.ofNullable(passwordsById.get(connection.id())))
                .or(() -> Keyring.lookUp(account))
                .or(() -> Optional.of(folder.secretsJson())
                        .filter(Files::exists)
                        .map(file -> Json.read(file).get(account))
                        .filter(Json::isPresent)
                        .map(Json::text));
    }
}
