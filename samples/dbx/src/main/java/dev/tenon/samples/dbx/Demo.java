package dev.tenon.samples.dbx;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tenon.ToolException;
import dev.tenon.samples.dbx.config.DataFolder;
import dev.tenon.samples.dbx.jdbc.SqliteLibrary;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** A throw-away DBX folder with one connection, to a small shop's database. It is deleted when the process ends. */
final class Demo {
    private static @Nullable DataFolder folder;

    private Demo() {}

    static synchronized DataFolder folder() {
        if (folder == null) {
            try {
                folder = create();
            } catch (IOException | SQLException e) {
                throw new ToolException("The demo database could not be created: " + e.getMessage(), e);
            }
        }
        return folder;
    }

    private static DataFolder create() throws IOException, SQLException {
        Path directory = Files.createTempDirectory("dbx-demo");
        Path database = directory.resolve("shop.db");
        Path connections = directory.resolve("connections.json");
        for (Path path : List.of(directory, database, connections)) {
            path.toFile().deleteOnExit();
        }
        try (InputStream script = requireNonNull(Demo.class.getResourceAsStream("demo.sql"));
                Connection connection = SqliteLibrary.config().createConnection("jdbc:sqlite:" + database.toUri());
                Statement statement = connection.createStatement()) {
            statement.executeUpdate(new String(script.readAllBytes(), UTF_8));
        }
        Map<String, String> demo =
                Map.of("id", "demo", "name", "demo", "db_type", "sqlite", "host", database.toString());
        JsonMapper.shared().writeValue(connections, List.of(demo));
        return new DataFolder(directory);
    }
}
