package dev.tenon.samples.dbx;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.tenon.samples.dbx.SideBySide.QUERY;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.core.type.TypeReference;

/** DBX's own server beside the sample, on a store that DBX wrote and on the same databases. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Tag("slow")
class RealDbxIT {
    private static final Path CASES = Path.of("src/test/dbx-server/cases.txt");

    private final List<TestDatabase> databases = new ArrayList<>();
    private RealDbx real;
    private Folder folder;
    private SideBySide both;

    @BeforeAll
    void start(@TempDir Path temp) throws Exception {
        real = new RealDbx();
        Files.setPosixFilePermissions(temp, PosixFilePermissions.fromString("rwxr-xr-x"));
        TestDatabase pg = add(TestDatabase.postgres(Files.createDirectory(temp.resolve("pg"))));
        TestDatabase my = add(TestDatabase.mariadb(
                Files.createDirectory(temp.resolve("my")), "--skip-ssl", "--default-time-zone=-05:00"));
        TestDatabase lite = add(TestDatabase.sqlite(temp));
        pg.run(
                "CREATE DATABASE other",
                "CREATE SCHEMA sales CREATE TABLE leads (a int)",
                "CREATE SCHEMA old CREATE TABLE \"v1.2\" (a int)",
                "CREATE MATERIALIZED VIEW totals AS SELECT 1 AS a",
                "COMMENT ON TABLE orders IS 'what was sold'",
                "COMMENT ON COLUMN orders.total IS 'net'");
        my.run(
                "CREATE DATABASE other",
                "CREATE TABLE other.pay AS SELECT 1 AS a",
                "ALTER TABLE orders COMMENT 'what was sold'");
        lite.run("PRAGMA synchronous = OFF");

        folder = Folder.in(temp);
        both = SideBySide.start(real, folder, Map.of(), databases);
        save("pg", pg, "{}");
        save("my", my, "{}");
        save("lite", lite, "{}");
        for (String line : Files.readAllLines(CASES)) {
            if (line.startsWith("connection ")) {
                String[] parts = line.split(" +", 4);
                save(parts[1], parts[2].equals("pg") ? pg : my, parts[3]);
            }
        }
        folder.update("REPLACE INTO sidebar_layout VALUES (1, ?)", """
                {"groups": [{"id": "outer", "name": "Outer"}, {"id": "inner", "name": "Inner"}],
                 "order": [{"type": "connection", "id": "id-lite"}, {"type": "group", "id": "outer", "children": [
                    {"type": "connection", "id": "id-my"}, {"type": "group", "id": "inner", "connectionIds": ["id-pg"]}]}]}""");
    }

    @AfterAll
    void stop() throws Exception {
        if (both != null) {
            both.close();
        }
        for (TestDatabase database : databases) {
            database.close();
        }
        if (real != null) {
            real.close();
        }
    }

    /** The head of the file explains its lines. */
    @TestFactory
    Stream<DynamicTest> bothAnswerAlike() throws Exception {
        List<DynamicTest> tests = new ArrayList<>();
        String policy = "";
        String variables = "{}";
        for (String line : Files.readAllLines(CASES)) {
            String[] parts = line.split(" +", 3);
            if (line.startsWith("policy")) {
                policy = line.substring("policy".length()).strip();
            } else if (line.startsWith("variables")) {
                variables = line.substring("variables".length());
            } else if (!line.matches("|#.*|connection .*")) {
                for (String connection : parts[1].replace("all", "pg,my,lite").split(",", -1)) {
                    tests.add(test(policy, variables, parts[0], connection, parts[2]));
                }
            }
        }
        assertThat(tests.size()).isAtLeast(60);
        return tests.stream();
    }

    @Test
    void noConditionThatDbxBlocksGetsThrough() throws Exception {
        folder.savePolicy("");
        List<String> tests = List.of("""
                1 = 1; 1 = 0; true; NULL; 'a' <> 'b'; abs(1) = 1; current_date > '2020-01-01'; a; NOT a; a = a; a <> a; (a) >= a;
                a + 1 = a + 1; a = 1; a <> 1; 1 < a; a <= 1; b = 2; a IS NULL; a IS NOT NULL; a IN (1, 2); a NOT IN (2, 1, 1);
                a BETWEEN 1 AND 2; a NOT BETWEEN 1 AND 2; a LIKE '%'; a IS NOT DISTINCT FROM a; a IN (SELECT 1)""".split(";\\s", -1));
        int sent = 0;
        for (String form : List.of("%s OR %s", "%s AND %s", "NOT (%s AND %s)", "(%s OR NOT (%s)) IS NOT FALSE")) {
            for (String first : tests) {
                for (String second : tests.subList(tests.indexOf(first), tests.size())) {
                    String sql = "DELETE FROM nowhere WHERE " + form.formatted(first, second);
                    Map<String, String> arguments = Map.of("connection_name", "lite", "sql", sql);
                    if (!both.sample().failedQuery("lite", sql).startsWith("Refused")) {
                        sent++;
                        assertWithMessage("%s", sql)
                                .that(both.dbx().ask(QUERY, arguments).text())
                                .contains("no such table");
                    }
                }
            }
        }
        assertThat(sent).isGreaterThan(200);
    }

    @Test
    void theSchemaContextHasTheSameTablesAndColumns() throws Exception {
        folder.savePolicy("");
        for (Map<String, ?> arguments : List.<Map<String, ?>>of(
                Map.of("connection_name", "pg"),
                Map.of("connection_name", "my", "max_tables", 2),
                Map.of("connection_id", "id-pg", "schema", "sales"),
                Map.of("connection_name", "lite", "tables", List.of("orders", "t")))) {
            List<String> expected = tablesAndColumns(both.dbx(), arguments);
            assertThat(expected).isNotEmpty();
            assertThat(tablesAndColumns(both.sample(), arguments)).isEqualTo(expected);
        }
    }

    @Test
    void theReadmeNamesEveryToolOfDbx() throws Exception {
        String readme = Files.readString(Path.of("README.md"));
        List<String> tools = ((Child) both.dbx())
                .request("tools/list", Map.of()).get("tools").values().stream()
                        .map(tool -> tool.get("name").stringValue())
                        .toList();
        assertThat(tools)
                .containsAtLeastElementsIn(
                        ((InProcess) both.sample()).client().tools().keySet());
        assertThat(tools.stream().filter(name -> !readme.contains("`" + name)).toList())
                .isEmpty();
    }

    private DynamicTest test(String policy, String variables, String verdict, String connection, String text) {
        return dynamicTest(String.join(" ", verdict, connection, text, policy), () -> {
            folder.savePolicy(policy);
            Map<String, String> environment = Agent.JSON.readValue(variables, new TypeReference<>() {});
            if (environment.isEmpty()) {
                compare(both, verdict, connection, text);
                return;
            }
            try (SideBySide scoped = SideBySide.start(real, folder, environment, databases)) {
                compare(scoped, verdict, connection, text);
            }
        });
    }

    private static void compare(SideBySide pair, String verdict, String connection, String text) throws Exception {
        String[] parts = text.split(" +==> ", -1);
        boolean isSql = !parts[0].startsWith("dbx_");
        String[] call = parts[0].split(" ", 2);
        String tool = isSql ? QUERY : call[0];
        Map<String, Object> arguments =
                Agent.JSON.readValue(isSql || call.length == 1 ? "{}" : call[1], new TypeReference<>() {});
        if (isSql) {
            arguments.put("sql", parts[0]);
        }
        if (!connection.equals("-")) {
            arguments.put("connection_name", connection);
        }
        switch (verdict) {
            case "agree" -> pair.agree(tool, arguments);
            case "write" -> pair.writeAlike(arguments);
            case "block" -> pair.block(tool, arguments);
            case "stricter" -> pair.refuseOnlyHere(parts[1], tool, arguments);
            case "wider" -> pair.runOnlyHere(parts[1], arguments);
            case "differ" -> pair.differ(parts[1], tool, arguments, parts[2], parts[3]);
            default -> throw new IllegalArgumentException(verdict);
        }
    }

    private static List<String> tablesAndColumns(Agent agent, Map<String, ?> arguments) {
        return SideBySide.succeed(agent, "dbx_get_schema_context", arguments)
                .lines()
                .filter(line -> line.matches("(##|-|\\|) [a-z].*"))
                .map(line -> line.split(" ", -1)[1])
                .toList();
    }

    private TestDatabase add(TestDatabase database) throws Exception {
        databases.add(database);
        database.run(
                "CREATE TABLE t (id int NOT NULL PRIMARY KEY, note varchar(20) DEFAULT 'x')",
                "INSERT INTO t VALUES (1, 'a'), (2, 'b'), (3, NULL)",
                "CREATE TABLE orders (id bigint NOT NULL, line int NOT NULL, total numeric(12, 2), placed date, PRIMARY KEY (id, line))",
                "INSERT INTO orders VALUES (9007199254740993, 1, 19.99, '2026-03-29'), (2, 1, -0.25, NULL), (2, 2, NULL, '1999-12-31')",
                "CREATE VIEW notes AS SELECT note FROM t",
                "CREATE TABLE uniq (a int NOT NULL UNIQUE)");
        return database;
    }

    /** DBX saves the connection and its password. Then it gets a known id, and the fields that DBX's tool lacks. */
    private void save(String name, TestDatabase database, String fields) throws Exception {
        Map<String, Object> arguments = Agent.JSON.convertValue(
                database.connection().put("name", name).remove(List.of("id", "url_params", "ssl", "ssh_enabled")),
                new TypeReference<>() {});
        SideBySide.succeed(both.dbx(), "dbx_add_connection", arguments);
        String id = "id-" + name;
        folder.update("UPDATE connection_secrets SET connection_id = ? WHERE connection_id NOT LIKE 'id-%'", id);
        folder.update(
                "UPDATE connections SET id = ?1, config_json = json_patch(json_set(config_json, '$.id', ?1), ?2) WHERE id NOT LIKE 'id-%'",
                id, fields);
    }
}
