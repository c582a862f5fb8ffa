package dev.tenon.samples.dbx.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.ToolException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.sqlite.SQLiteConfig;

/** Reads {@code dbx.db}. It is a class of its own so that SQLite loads only where that file exists. */
final class DbxDatabase {
    private DbxDatabase() {}

    static Store read(DataFolder folder, Settings settings) {
        Path file = folder.database();
        SQLiteConfig config = new SQLiteConfig();
        config.setReadOnly(true);
        try (Connection connection = config.createConnection("jdbc:sqlite:" + file.toUri())) {
            // One transaction, so that the policy and the connections are of the same moment.
            connection.setAutoCommit(false);
            List<Json> connections =
                    pairs(connection, "SELECT id, config_json FROM connections ORDER BY rowid").values().stream()
                            .map(json -> Json.parse(file, json.getBytes(UTF_8)))
                            .toList();
            Map<String, String> passwords = pairs(
                    connection,
                    "SELECT connection_id, secret FROM connection_secrets WHERE key = 'password' AND secret <> ''");
            String app = pairs(connection, "SELECT id, settings_json FROM app_settings")
                    .getOrDefault("1", "{}");
            return new Store(folder, connections, passwords, Json.parse(file, app.getBytes(UTF_8)), settings);
        } catch (SQLException e) {
            throw new ToolException(file + " is damaged or cannot be read: " + e.getMessage(), e);
        }
    }

    private static Map<String, String> pairs(Connection connection, String query) throws SQLException {
        Map<String, String> pairs = new LinkedHashMap<>();
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(query)) {
            while (rows.next()) {
                pairs.put(rows.getString(1), Objects.toString(rows.getString(2), ""));
            }
        }
        return pairs;
    }
}
