package dev.tenon.samples.dbx.config;

import static dev.tenon.samples.dbx.jdbc.Queries.rows;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.ToolException;
import dev.tenon.samples.dbx.jdbc.SqliteLibrary;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.sqlite.SQLiteConfig;

/** Reads {@code dbx.db}. It is a class of its own so that SQLite loads only where that file exists. */
final class DbxDatabase {
    private DbxDatabase() {}

    static Store read(DataFolder folder, Settings settings) {
        Path file = folder.database();
        SQLiteConfig config = SqliteLibrary.config();
        config.setReadOnly(true);
        try (Connection connection = config.createConnection("jdbc:sqlite:" + file.toUri())) {
            // One transaction, so that the policy and the connections are of the same moment.
            connection.setAutoCommit(false);
            List<Json> connections = rows(connection, "SELECT config_json FROM connections ORDER BY rowid").stream()
                    .map(row -> parse(file, row.get(0)))
                    .toList();
            Secrets secrets = new Secrets(
                    secrets(connection, "secret"), secrets(connection, "secret_enc"), new SecretKeys(folder, settings));
            Json app = parse(file, document(connection, "app_settings", "settings_json"));
            String layout = has(connection, "sidebar_layout", "layout_json")
                    ? document(connection, "sidebar_layout", "layout_json")
                    : "{}";
            Policy policy = new Policy(app.get("mcp_global_policy"), new Groups(() -> parse(file, layout)), settings);
            return new Store(folder, connections, secrets, policy);
        } catch (SQLException e) {
            throw new ToolException(file + " is damaged or cannot be read: " + e.getMessage(), e);
        }
    }

    private static Map<Secrets.Name, String> secrets(Connection connection, String column) throws SQLException {
        Map<Secrets.Name, String> secrets = new HashMap<>();
        if (has(connection, "connection_secrets", column)) {
            String query = "SELECT connection_id, key, %1$s FROM connection_secrets WHERE %1$s <> ''".formatted(column);
            rows(connection, query).forEach(row -> secrets.put(new Secrets.Name(row.get(0), row.get(1)), row.get(2)));
        }
        return secrets;
    }

    private static String document(Connection connection, String table, String column) throws SQLException {
        List<List<String>> rows = rows(connection, "SELECT " + column + " FROM " + table + " WHERE id = 1");
        return rows.isEmpty() ? "{}" : rows.get(0).get(0);
    }

    /** DBX has added tables and columns over time. */
    private static boolean has(Connection connection, String table, String column) throws SQLException {
        return !rows(connection, "SELECT 1 FROM pragma_table_info(?) WHERE name = ?", table, column)
                .isEmpty();
    }

    private static Json parse(Path file, String json) {
        return Json.parse(file, json.getBytes(UTF_8));
    }
}
