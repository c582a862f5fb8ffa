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
                | Name | Type     | Host      | Port | Database | ID      |
                | ---- | -------- | --------- | ---- | -------- | ------- |
                | Shop | postgres | localhost | 5    | a\\|b     | id-Shop |""");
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
        folder.saveDatabase(
                "{\"readOnly\": false, \"allowedConnectionIds\": [\"id-b\"]}", postgres("a"), postgres("b"));
        assertThat(names(agent)).containsExactly("b");
        assertThat(agent.failedQuery("a", "SELECT 1")).endsWith("not found. The connections are: \"b\".");
        assertThat(agent.failure("dbx_open_table", "connection_name", "a", "table", "t"))
                .contains("not found");

        folder.saveDatabase("{\"readOnly\": false, \"allowedConnectionIds\": []}", postgres("a"));
        assertThat(agent.call(LIST)).startsWith("No connections");
        folder.saveDatabase("{\"readOnly\": false, \"allowedConnectionIds\": \"id-b\"}", postgres("a"));
        assertThat(agent.failure(LIST)).contains("allowedConnectionIds is not an array");
        folder.saveDatabase("{\"readOnly\": false, \"allowedToolNames\": [\"dbx_list_connections\"]}", postgres("a"));
        assertThat(names(agent)).containsExactly("a");
        assertThat(agent.failedQuery("a", "SELECT 1")).contains("turned off");
        folder.saveDatabase(
                "{\"readOnly\": false, \"connectionPolicies\": [{\"connectionId\": \"id-a\", \"databaseScope\": \"selected\"}]}",
                postgres("a"));
        assertThat(agent.failedQuery("a", "SELECT 1")).contains("may reach no database");
    }

    @Test
    void aRuleThatIsNotUnderstoodRefuses() throws Exception {
        String rule = "'connectionPolicies': [{'connectionId': 'id-a', %s}]";
        for (String restriction : List.of(
                "'resultProtection': {'default': {'enabled': true, 'rules': [{'column': 'pay'}]}}",
                "'resultProtection': {'overrides': [{'connectionId': 'id-a', 'settings': {'enabled': true}}]}",
                "'maxRows': 5",
                "'allowedSchemas': []",
                "'allowExport': false",
                "'writesEnabled': false",
                "'canExport': false",
                rule.formatted("'deniedTables': ['pay']"),
                rule.formatted("'databaseScope': 'pattern'"),
                rule.formatted("'executionModePolicyVersion': 2"),
                rule.formatted("'databasePolicies': [{'databaseName': 'x', 'needsApproval': true}]"))) {
            folder.saveDatabase(policy(restriction), postgres("a"));
            assertThat(agent.failedQuery("a", "SELECT 1")).contains("that this server cannot apply");
            assertThat(agent.failure("dbx_list_tables", "connection_name", "a")).contains("cannot apply");
        }
        for (String unused : List.of(
                "'resultProtection': {'default': {'enabled': false, 'mode': 'strict'}, 'overrides': [], 'hashKey': 'k'}",
                "'resultProtection': {'overrides': [{'connectionId': 'id-b', 'settings': {'enabled': true}}]}",
                "'deniedTables': [], 'maxRows': null, 'needsApproval': false",
                rule.formatted("'allowSalesforceDml': false"))) {
            folder.saveDatabase(policy(unused), postgres("a"));
            assertThat(agent.failedQuery("a", "SELECT 1")).startsWith("Cannot connect");
        }
    }

    @Test
    void namesakesAreToldApartByTheirIds() throws Exception {
        folder.save(postgres("a"), postgres("a").put("id", "second").put("db_type", "redis"));
        assertThat(agent.failedQuery("a", "SELECT 1")).endsWith("connection_id: \"id-a\", \"second\".");
        assertThat(agent.failure("dbx_list_tables", "connection_id", "second", "connection_name", "a"))
                .contains("no driver for redis");
        assertThat(agent.failure("dbx_list_tables", "connection_id", "third")).startsWith("No connection has the id");
        assertThat(agent.failure("dbx_list_tables", "connection_name", "")).startsWith("Pass connection_name or");
    }

    @Test
    void writesAreAdvisedOnlyWhereTheyWouldHelp() throws Exception {
        String advice = "DBX_MCP_ALLOW_WRITES";
        folder.saveDatabase(Folder.FULL_ACCESS, postgres("a"));
        assertThat(agent.failedQuery("a", "DROP TABLE t")).contains(advice);
        for (String sql :
                List.of("SELEC 1", "SELECT 'a", "SELECT 1; SELECT 2", "BEGIN", "USE b", "SELECT pg_read_file('f')")) {
            assertThat(agent.failedQuery("a", sql)).containsMatch("^Refused: (?!.*(read-only|" + advice + "))");
        }
        folder.save(postgres("a"), postgres("locked").put("read_only", true));
        assertThat(agent.failedQuery("a", "DELETE FROM t WHERE id = 1")).contains(advice);
        assertThat(agent.failedQuery("a", "DROP TABLE t")).endsWith("would not allow this statement either.");
        assertThat(agent.failedQuery("locked", "DELETE FROM t WHERE id = 1"))
                .endsWith("marks this connection read-only.");
    }

    private static String policy(String fields) {
        return ("{'readOnly': false, " + fields + "}").replace('\'', '"');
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
