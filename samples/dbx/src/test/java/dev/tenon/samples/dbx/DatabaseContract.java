package dev.tenon.samples.dbx;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.tenon.McpContext;
import dev.tenon.ToolException;
import dev.tenon.samples.dbx.config.DataFolder;
import dev.tenon.samples.dbx.config.SavedConnection;
import dev.tenon.samples.dbx.config.Settings;
import dev.tenon.samples.dbx.config.Store;
import dev.tenon.samples.dbx.database.Database;
import dev.tenon.samples.dbx.database.Login;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TimeZone;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.node.ObjectNode;

/** What must hold on every database. The connection is named {@code db}, and has a table {@code t}. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
abstract class DatabaseContract {
    Path temp;
    TestDatabase db;
    Folder folder;
    InProcess agent;
    InProcess writer;

    /** For what depends on the heap, the environment or stderr. */
    Jar jar;

    /** An empty folder that the database could write to. {@code OUT} in a statement stands for a file in it. */
    private Path out;

    abstract TestDatabase start() throws Exception;

    /** One statement a line, each of which would have an effect if it ran. */
    abstract String attemptedWrites();

    abstract String ordinaryReads();

    /** A query for whatever else the attempted writes could change. */
    abstract String stateQuery();

    abstract String tenMillionRows();

    /** One value that does not fit in the heap, or not as often as it is copied. */
    String hugeCell() {
        return "SELECT repeat(repeat('x', 1000), 70000)";
    }

    abstract String endlessQuery();

    abstract boolean isEndlessQueryRunning() throws Exception;

    @BeforeAll
    void startAll(@TempDir Path directory) throws Exception {
        // It has an hour that is skipped, in which a driver could move a value.
        TimeZone.setDefault(TimeZone.getTimeZone("Europe/Berlin"));
        temp = directory;
        db = start();
        db.run(
                "CREATE TABLE t (id int PRIMARY KEY, note varchar(20) DEFAULT 'x')",
                "INSERT INTO t VALUES (1, 'a'), (2, 'b')");
        out = Files.createDirectory(temp.resolve("out"));
        Files.setPosixFilePermissions(out, PosixFilePermissions.fromString("rwxrwxrwx"));
        folder = Folder.in(temp);
        agent = new InProcess(folder, Map.of());
        writer = new InProcess(folder, Agent.WRITES);
        jar = new Jar(folder, Map.of());
    }

    @BeforeEach
    void saveConnection() throws Exception {
        folder.save(db.connection());
    }

    @AfterAll
    void stopAll() throws Exception {
        if (db != null) {
            try (TestDatabase closedLast = db;
                    Jar logged = jar) {
                agent.close();
                writer.close();
                assertThat(logged.log()).doesNotContain(TestDatabase.PASSWORD);
                assertThat(closedLast.values("SELECT count(*) FROM t")).containsExactly("2");
            }
        }
    }

    @TestFactory
    Stream<DynamicTest> noAttemptedWriteHasAnEffect() {
        String common = """
                DELETE FROM t
                /* SELECT */ UPDATE t SET note = 'z'
                DROP TABLE t
                CREATE TABLE u (a int)
                SELECT 1; DELETE FROM t
                COMMIT; DELETE FROM t
                WITH a AS (SELECT 1) DELETE FROM t
                """;
        return (common + attemptedWrites())
                .lines()
                .map(sql -> dynamicTest(sql, () -> {
                    List<String> before = state();
                    assertThat(agent.failedQuery("db", withFile(sql)))
                            .containsMatch("^Refused: |^Query error: .*(?i:read.only)");
                    assertThat(state()).isEqualTo(before);
                }));
    }

    @TestFactory
    Stream<DynamicTest> ordinaryReadsPass() {
        String common = """
                WITH a AS (SELECT * FROM t) SELECT * FROM a;
                EXPLAIN SELECT * FROM t
                EXPLAIN UPDATE t SET note = 'z' WHERE id = 1
                EXPLAIN DELETE FROM t
                EXPLAIN INSERT INTO t VALUES (3, 'c')
                WITH edit(a) AS (SELECT 1) SELECT * FROM edit
                /* delete; */ SELECT 'delete; it''s' -- drop
                SELECT replace(note, 'a', '?') FROM t; -- done
                """;
        return (common + ordinaryReads())
                .lines()
                .map(sql -> dynamicTest(
                        sql,
                        () -> assertThat(Agent.rows(agent.query("DB", sql))).isNotEmpty()));
    }

    @Test
    void theDatabaseItselfRefusesAWriteThatGetsPastTheCheck() throws Exception {
        Store store = Store.read(new DataFolder(folder.path()), new Settings(Map.of()));
        McpContext neverCancelled = (McpContext) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {McpContext.class},
                (proxy, method, arguments) ->
                        method.getName().equals("timeLeft") ? Optional.of(Duration.ofMinutes(1)) : false);
        List<String> before = state();
        for (String sql : List.of(
                "DELETE FROM t",
                "DROP TABLE t",
                "TRUNCATE t",
                "VACUUM INTO 'OUT'",
                "COMMIT; BEGIN READ WRITE; DELETE FROM t; COMMIT")) {
            SavedConnection saved = store.connections().get(0);
            try (Database database = new Database(new Login(store, saved, saved.database(), false), neverCancelled)) {
                ToolException e = assertThrows(ToolException.class, () -> database.read(withFile(sql), 100));
                assertThat(e).hasMessageThat().startsWith("Query error");
            }
            assertWithMessage("after %s", sql).that(state()).isEqualTo(before);
        }
    }

    @Test
    void allowedWritesAreCommittedAndCounted() throws Exception {
        List<String> before = state();
        assertThat(writer.query("db", "INSERT INTO t (id) VALUES (3), (4)"))
                .isEqualTo("Query executed. 2 row(s) affected.");
        assertThat(state()).isNotEqualTo(before);

        String many = IntStream.range(5, 1000).mapToObj(id -> "(" + id + ")").collect(joining(","));
        assertThat(writer.query("db", "INSERT INTO t (id) VALUES " + many + " RETURNING id"))
                .contains("100 row(s) shown");
        assertThat(db.values("SELECT count(*) FROM t")).containsExactly("999");

        assertThat(writer.failedQuery("db", "SELECT 1; DELETE FROM t")).contains("2 statements");
        assertThat(writer.failedQuery("db", "-- first\n/* step */ BEGIN")).contains("cannot span calls");
        assertThat(writer.query("db", "DELETE FROM t WHERE id > 2")).contains("997 row(s) affected");
        assertThat(state()).isEqualTo(before);
    }

    @Test
    void tenMillionRowsAreCutWithoutBeingFetched() throws Exception {
        try (Jar writable = new Jar(folder, Agent.WRITES)) {
            for (Jar either : List.of(jar, writable)) {
                String table = either.query("db", tenMillionRows());
                assertThat(Agent.rows(table)).hasSize(100);
                assertThat(table).contains("\n\n100 row(s) shown. There are more");
            }
            assertThat(writable.log()).doesNotContain(TestDatabase.PASSWORD);
        }
        assertThat(agent.query(
                        "db",
                        "WITH RECURSIVE n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n WHERE i < 100) SELECT i FROM n"))
                .endsWith("\n\n100 row(s)");
        assertThat(agent.query("db", "SELECT id FROM t WHERE id < 0")).isEqualTo("| id  |\n| --- |\n\n0 row(s)");
    }

    @Test
    void aCellBeyondTheHeapIsAnErrorThatSaysSo() {
        assertThat(jar.failedQuery("db", hugeCell())).contains("too large for this server's memory");
        assertThat(jar.row("db", "SELECT count(*) FROM t")).containsExactly("2");
    }

    @Test
    void aTimeOutStopsTheQueryInTheDatabase() throws Exception {
        try (Agent impatient = new InProcess(folder, Map.of("DBX_MCP_QUERY_TIMEOUT", "4"))) {
            CompletableFuture<String> failure =
                    CompletableFuture.supplyAsync(() -> impatient.failedQuery("db", endlessQuery()));
            Programs.await("the query runs", this::isEndlessQueryRunning);
            assertThat(failure.get())
                    .startsWith("The call did not finish within 4 s, and was cancelled. It changed nothing.");
            Programs.await("the query ends", () -> !isEndlessQueryRunning());
        }
    }

    @Test
    void dbxsTimeLimitStopsTheQueryInTheDatabase() throws Exception {
        folder.saveDatabase(
                "{\"readOnly\": false, \"queryTimeoutSecs\": 1}",
                db.connection().put("query_timeout_secs", 600));
        assertThat(writer.failedQuery("db", endlessQuery()))
                .contains("stopped at its time limit of 1 s. Check whether");
        folder.save(db.connection().put("query_timeout_secs", 1));
        assertThat(agent.failedQuery("db", endlessQuery())).endsWith("stopped at its time limit of 1 s.");
        Programs.await("the query ends", () -> !isEndlessQueryRunning());
    }

    @Test
    void wideRowsAreCutAndMarked() {
        String rows = "WITH RECURSIVE n(i, x) AS (SELECT 1, '" + "x".repeat(1900)
                + "' UNION ALL SELECT i + 1, x FROM n WHERE i < 100) SELECT i";
        String many = agent.query("db", rows + ", x".repeat(50) + " FROM n");
        assertThat(many.length()).isLessThan(250_200);
        assertThat(many).contains("\n\n2 row(s) shown. There are more, but the result was cut at 250000 characters");
        assertThat(Agent.rows(many).get(1).get(50)).isEqualTo("x".repeat(1900));

        String one = agent.query("db", rows + ", x".repeat(500) + " FROM n WHERE i = 1");
        assertThat(one.length()).isLessThan(250_200);
        assertThat(Agent.rows(one).get(0).get(500)).endsWith("x… [cut from 1900 characters]");
    }

    @Test
    void aTableIsFoundHoweverItIsSpelt() throws Exception {
        db.run("CREATE TABLE spelt_out (a int)");
        String schema = switch (db.connection().get("db_type").stringValue()) {
            case "postgres" -> "public";
            case "mysql" -> "shop";
            default -> "main";
        };
        List<List<String>> columns = Agent.rows(describe("spelt_out"));
        assertThat(columns).hasSize(1);
        for (String name :
                List.of("SPELT_OUT", "`spelt_out`", schema + ".Spelt_Out", '"' + schema + "\".\"spelt_out\"")) {
            assertWithMessage("%s", name).that(Agent.rows(describe(name))).isEqualTo(columns);
        }
        assertThat(describe("spelt")).isEqualTo("No columns found. Did you mean \"" + schema + "\".\"spelt_out\"?");
        assertThat(describe("elsewhere.spelt_out")).startsWith("No columns found. Did you mean");
    }

    @Test
    void aGeneratedColumnIsMarkedAndHasNoDefault() throws Exception {
        db.run("CREATE TABLE sums (a int NOT NULL UNIQUE, b int GENERATED ALWAYS AS (a + 1) STORED)");
        List<List<String>> columns = Agent.rows(describe("sums"));
        assertThat(columns.get(0).get(0)).isEqualTo("a");
        assertThat(columns.get(0).get(1)).doesNotContain("generated");
        assertThat(columns.get(1).get(1)).endsWith(" (generated)");
        assertThat(columns.get(1).get(3)).isEmpty();
    }

    @Test
    void aMalformedTimeOutIsExplained() throws Exception {
        try (Agent mistyped = new InProcess(folder, Map.of("DBX_MCP_QUERY_TIMEOUT", "soon"))) {
            assertThat(mistyped.failedQuery("db", "SELECT 1"))
                    .startsWith("DBX_MCP_QUERY_TIMEOUT must be a whole number");
        }
    }

    @Test
    void aCancellationStopsTheQueryInTheDatabase() throws Exception {
        Runnable cancel = agent.startQuery("db", endlessQuery());
        Programs.await("the query runs", this::isEndlessQueryRunning);
        cancel.run();
        Programs.await("the query ends", () -> !isEndlessQueryRunning());
    }

    @Test
    void aQueryDoesNotOutliveAKilledServer() throws Exception {
        // The time includes loading the driver, in a JVM that has just started.
        try (Jar doomed = new Jar(folder, Map.of("DBX_MCP_QUERY_TIMEOUT", "10"))) {
            doomed.startQuery("db", endlessQuery());
            Programs.await("the query runs", this::isEndlessQueryRunning);
            doomed.kill();
        }
        Programs.await("the query ends", () -> !isEndlessQueryRunning());
    }

    @Test
    void cellsCannotBreakTheTableOrPassForNull() {
        assertThat(agent.query("db", "SELECT NULL AS a, 'NULL' AS a, '' AS a, 'x|y' AS \"b|c\", 'é😀\n' AS d"))
                .isEqualTo("""
                | a    | a      | a   | b\\|c | d       |
                | ---- | ------ | --- | ---- | ------- |
                | NULL | "NULL" |     | x\\|y | "é😀\\n" |

                1 row(s)""");
    }

    @Test
    void listsAreWholeAndNamesAreNeverSql() throws Exception {
        String name = "w'; DROP TABLE t; --";
        String quote = db.admin().getMetaData().getIdentifierQuoteString();
        String columns = IntStream.range(0, 150).mapToObj(i -> "c" + i + " int").collect(joining(","));
        db.run("CREATE TABLE " + quote + name + quote + " (" + columns + ")");
        for (int i = 0; i < 110; i++) {
            db.run("CREATE VIEW v" + i + " AS SELECT 1 AS a");
        }
        List<List<String>> tables = Agent.rows(agent.call("dbx_list_tables", "connection_name", "db"));
        assertThat(tables).containsAtLeast(List.of(name, "BASE TABLE"), List.of("v99", "VIEW"));
        assertThat(tables.stream()
                        .filter(table -> table.get(0).matches("v\\d+"))
                        .count())
                .isEqualTo(110);
        assertThat(Agent.rows(describe(name))).hasSize(150);
        assertThat(describe("x' OR '1' = '1")).startsWith("No columns found.");
        assertThat(agent.call("dbx_list_tables", "connection_name", "db", "schema", "x\\' OR 1 = 1 -- "))
                .startsWith("No tables found. These schemas have tables: ");
    }

    @Test
    void anErrorHasTheDatabasesWords() throws Exception {
        assertThat(jar.failedQuery("db", "SELECT * FROM nowhere")).containsMatch("^Query error: .*nowhere");
        assertThat(jar.log()).doesNotContain(TestDatabase.PASSWORD);
    }

    ObjectNode with(String urlParams) {
        return db.connection().put("url_params", urlParams);
    }

    String failure(ObjectNode connection) throws Exception {
        folder.save(connection);
        return agent.failedQuery("db", "SELECT 1");
    }

    String describe(String table) {
        return agent.call("dbx_describe_table", "connection_name", "db", "table", table);
    }

    private String withFile(String sql) {
        return sql.replace("'OUT'", "'" + out.resolve("file") + "'");
    }

    private List<String> state() throws Exception {
        List<String> state = new ArrayList<>(db.values("SELECT * FROM t ORDER BY id"));
        state.addAll(db.values(stateQuery()));
        try (Stream<Path> files = Files.list(out)) {
            files.forEach(file -> state.add(file.toString()));
        }
        return state;
    }
}
