package dev.tenon.samples.dbx;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import tools.jackson.databind.node.ObjectNode;

/** A data folder, written as DBX writes it. */
record Folder(Path path) {
    static final String FULL_ACCESS = "{\"readOnly\": false, \"allowDangerousSql\": true}";

    static Folder in(Path temp) throws IOException {
        return new Folder(Files.createDirectories(temp.resolve("com.dbx.app")));
    }

    /** The connection's id is its name after {@code id-}. */
    static ObjectNode connection(String name, String type, String host, int port) {
        return Agent.JSON
                .createObjectNode()
                .put("id", "id-" + name)
                .put("name", name)
                .put("db_type", type)
                .put("host", host)
                .put("port", port)
                .put("username", "")
                .put("password", "")
                .putNull("database")
                .putNull("url_params")
                .put("ssl", false)
                .put("ssh_enabled", false);
    }

    /** Saves {@code connections.json}. */
    Folder save(ObjectNode... connections) throws IOException {
        Files.deleteIfExists(path.resolve("dbx.db"));
        Agent.JSON.writeValue(path.resolve("connections.json"), List.of(connections));
        return this;
    }

    /** Saves {@code dbx.db}, with the passwords in a table of their own. */
    void saveDatabase(String policy, ObjectNode... connections) throws IOException, SQLException {
        Path file = path.resolve("dbx.db");
        Files.deleteIfExists(file);
        try (Connection db = DriverManager.getConnection("jdbc:sqlite:" + file + "?synchronous=OFF");
                Statement schema = db.createStatement()) {
            schema.executeUpdate("""
                    CREATE TABLE connections (id TEXT PRIMARY KEY, config_json TEXT);
                    CREATE TABLE connection_secrets (connection_id TEXT, key TEXT, secret TEXT);
                    CREATE TABLE app_settings (id INTEGER PRIMARY KEY, settings_json TEXT)""");
            execute(db, "INSERT INTO app_settings VALUES (?, ?)", "1", "{\"mcp_global_policy\": " + policy + "}");
            for (ObjectNode connection : connections) {
                String id = connection.get("id").stringValue();
                String password = connection.get("password").stringValue();
                execute(db, "INSERT INTO connection_secrets VALUES (?, 'password', ?)", id, password);
                execute(
                        db,
                        "INSERT INTO connections VALUES (?, ?)",
                        id,
                        connection.deepCopy().put("password", "").toString());
            }
        }
    }

    /** Changes {@code dbx.db}. */
    void update(String sql, String... values) throws SQLException {
        try (Connection db =
                DriverManager.getConnection("jdbc:sqlite:" + path.resolve("dbx.db") + "?synchronous=OFF")) {
            execute(db, sql, values);
        }
    }

    void savePolicy(String policy) throws SQLException {
        update(
                "REPLACE INTO app_settings VALUES (1, ?)",
                policy.isEmpty() ? "{}" : "{\"mcp_global_policy\": " + policy + "}");
    }

    private static void execute(Connection db, String sql, String... values) throws SQLException {
        try (PreparedStatement statement = db.prepareStatement(sql)) {
            for (int i = 0; i < values.length; i++) {
                statement.setString(i + 1, values[i]);
            }
            statement.executeUpdate();
        }
    }
}
