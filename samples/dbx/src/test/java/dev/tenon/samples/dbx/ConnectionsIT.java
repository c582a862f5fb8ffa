package dev.tenon.samples.dbx;

import static com.google.common.truth.Truth.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import tools.jackson.databind.node.ObjectNode;

class ConnectionsIT {
    private static final String LIST = "dbx_list_connections";

    private static final List<String> DAMAGED =
            List.of("", "null", "{}", "[1]", "[{\"password\": hunter2}]", "[{\"name\": \"a\"}]", "[] []");

    private static Folder folder;
    private static Agent agent;
    private static int closedPort;

    @BeforeAll
    static void start(@TempDir Path temp) throws Exception {
        closedPort = Programs.freePort();
        folder = Folder.in(temp);
        agent = new InProcess(folder, Map.of());
        assertThat(agent.call(LIST)).isEqualTo("No connections configured in DBX.");
    }

    @AfterAll
    static void stop() {
        agent.close();
    }

    @Test
    void aChangeAppliesAtOnce() throws Exception {
        folder.save(Folder.connection("Shop", "postgres", "localhost", 5)
                .put("database", "a|b")
                .put("password", "hunter2"));
        assertThat(agent.call(LIST)).isEqualTo("""
                | Name | Type     | Host      | Port | Database |
                | ---- | -------- | --------- | ---- | -------- |
                | Shop | postgres | localhost | 5    | a\\|b     |""");
        folder.save(postgres("a"), postgres("b"));
        assertThat(agent.failedQuery("Shop", "SELECT 1"))
                .isEqualTo("Connection \"Shop\" not found. The connections are: \"a\", \"b\".");
    }

    @Test
    void aUrlPastedAsTheHostIsListedWithoutItsPassword() throws Exception {
        folder.save(
                postgres("a").put("host", "postgres://me:a@hunter2@localhost/shop"),
                postgres("b").put("host", "Server=localhost;Password=hunter2"),
                postgres("c").put("host", "me:hunter2@tcp(localhost)/shop"),
                Folder.connection("d", "sqlite", "C:\\me@work\\shop.db", 0));
        assertThat(Agent.rows(agent.call(LIST)).stream().map(row -> row.get(2)))
                .containsExactly(
                        "postgres://***@localhost/shop",
                        "Server=localhost;Password=***",
                        "***@tcp(localhost)/shop",
                        "C:\\me@work\\shop.db");
    }

    @Test
    void aFileSavedOnWindowsIsRead() throws Exception {
        folder.save();
        Files.writeString(folder.path().resolve("connections.json"), "\uFEFF[\r\n" + postgres("é") + "\r\n]\r\n");
        assertThat(names(agent)).containsExactly("é");
    }

    @ParameterizedTest
    @FieldSource("DAMAGED")
    void aDamagedFileIsNamedButNotQuoted(String content) throws Exception {
        folder.save();
        Path file = Files.writeString(folder.path().resolve("connections.json"), content);
        String message = agent.failure(LIST);
        assertThat(message).startsWith(file + " is damaged");
        assertThat(message).doesNotContain("hunter2");
    }

    @Test
    void theNewerStoreWinsAndIsNeverWritten() throws Exception {
        folder.save(postgres("old"));
        folder.saveDatabase("null", postgres("new"));
        Path file = folder.path().resolve("dbx.db");
        byte[] before = Files.readAllBytes(file);
        assertThat(names(agent)).containsExactly("new");
        assertThat(Files.readAllBytes(file)).isEqualTo(before);

        Files.writeString(file, "not a database");
        assertThat(agent.failure(LIST)).startsWith(file + " is damaged");
    }

    @Test
    void dbxsPolicyIsObeyed() throws Exception {
        folder.saveDatabase("{\"allowedConnectionIds\": [\"id-b\"]}", postgres("a"), postgres("b"));
        assertThat(names(agent)).containsExactly("b");
        assertThat(agent.failedQuery("a", "SELECT 1")).endsWith("not found. The connections are: \"b\".");
        assertThat(agent.failure("dbx_open_table", "connection_name", "a", "table", "t"))
                .contains("not found");

        folder.saveDatabase("{\"allowedConnectionIds\": []}", postgres("a"));
        assertThat(agent.call(LIST)).startsWith("No connections");
        folder.saveDatabase("{\"allowedConnectionIds\": \"id-b\"}", postgres("a"));
        assertThat(agent.failure(LIST)).contains("allowedConnectionIds is not an array");
        folder.saveDatabase("{\"allowedToolNames\": [\"dbx_list_connections\"]}", postgres("a"));
        assertThat(names(agent)).containsExactly("a");
        assertThat(agent.failedQuery("a", "SELECT 1")).contains("turned off");
        folder.saveDatabase(
                "{\"connectionPolicies\": [{\"connectionId\": \"id-a\", \"databaseScope\": \"selected\"}]}",
                postgres("a"));
        assertThat(agent.failedQuery("a", "SELECT 1")).contains("limited to certain databases");
    }

    @Test
    void whatCannotBeHonouredIsSaid() throws Exception {
        ObjectNode layered = postgres("layered");
        layered.putArray("transport_layers").addObject().put("type", "proxy");
        folder.save(
                postgres("cache").put("db_type", "redis"),
                postgres("ssh").put("ssh_enabled", true),
                layered,
                postgres("odd").put("host", "127.0.0.1/?sslmode=disable&"),
                postgres("down"));
        assertThat(agent.failedQuery("cache", "SELECT 1")).contains("no driver for redis");
        assertThat(agent.failedQuery("ssh", "SELECT 1")).contains("SSH tunnel");
        assertThat(agent.failure("dbx_list_tables", "connection_name", "layered"))
                .contains("proxy");
        assertThat(agent.failedQuery("odd", "SELECT 1")).contains("not one TCP address");
        assertThat(agent.failedQuery("down", "SELECT 1")).startsWith("Cannot connect to \"down\"");
    }

    @Test
    void aListingLoadsNoDriverAndNoFailureLogsAPassword(@TempDir Path temp) throws Exception {
        Path classes = temp.resolve("classes.log");
        Folder own = Folder.in(temp).save(postgres("a"), postgres("b"), postgres("c"));
        try (Jar scoped = new Jar(
                own, Map.of("DBX_MCP_SCOPE_CONNECTION_IDS", "id-a, id-c"), "-Xlog:class+load:file=" + classes)) {
            assertThat(scoped.request("tools/list", Map.of()).get("tools")).hasSize(6);
            assertThat(names(scoped)).containsExactly("a", "c");
            assertThat(Files.readString(classes)).contains("dbx.server.SchemaTools");
            assertThat(Files.readString(classes))
                    .doesNotContainMatch("org\\.(postgresql|mariadb|sqlite)|com\\.sun\\.jna");

            scoped.failedQuery("a", "SELECT 1");
            for (String content : DAMAGED) {
                Files.writeString(own.path().resolve("connections.json"), content);
                scoped.failure(LIST);
            }
            assertThat(scoped.log()).doesNotContain("hunter2");
        }
    }

    private static ObjectNode postgres(String name) {
        return Folder.connection(name, "postgres", "127.0.0.1", closedPort)
                .put("username", "me")
                .put("password", "hunter2");
    }

    private static List<String> names(Agent asked) {
        return Agent.rows(asked.call(LIST)).stream().map(row -> row.get(0)).toList();
    }
}
