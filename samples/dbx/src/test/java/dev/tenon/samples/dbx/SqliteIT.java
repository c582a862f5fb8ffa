package dev.tenon.samples.dbx;

import static com.google.common.truth.Truth.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.sqlite.SQLiteErrorCode;

class SqliteIT extends DatabaseContract {
    @Override
    TestDatabase start() throws Exception {
        TestDatabase started = TestDatabase.sqlite(temp);
        started.run("PRAGMA synchronous = OFF", "PRAGMA busy_timeout = 0");
        return started;
    }

    @Override
    String attemptedWrites() {
        return """
                PRAGMA query_only = 0
                PRAGMA user_version = 7
                PRAGMA journal_mode = WAL
                VACUUM INTO 'OUT'
                ATTACH 'OUT' AS a
                backup to 'OUT'
                SELECT load_extension('OUT')
                SELECT * FROM pragma_optimize
                REPLACE INTO t VALUES (1, 'z')
                """;
    }

    @Override
    String ordinaryReads() {
        return """
                PRAGMA table_info(t)
                SELECT replace FROM (SELECT 1 replace) WHERE replace > 0 ORDER BY replace DESC
                EXPLAIN QUERY PLAN SELECT * FROM t
                SELECT 'C:\\' AS [delete;], '{"a": 1}' ->> '$.a'
                """;
    }

    @Override
    String stateQuery() {
        return "SELECT (SELECT count(*) FROM sqlite_schema), * FROM pragma_user_version, pragma_journal_mode";
    }

    @Override
    String hugeCell() {
        return "SELECT hex(zeroblob(35000000))";
    }

    @Override
    String tenMillionRows() {
        return "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 10000000) SELECT i, hex(zeroblob(50)) FROM n";
    }

    @Override
    String endlessQuery() {
        return "WITH RECURSIVE n(i) AS (SELECT min(id) FROM t UNION ALL SELECT i + 1 FROM n) SELECT count(*) FROM n";
    }

    /** A running query holds a shared lock on the file. */
    @Override
    boolean isEndlessQueryRunning() throws SQLException {
        try {
            db.run("BEGIN EXCLUSIVE", "ROLLBACK");
            return false;
        } catch (SQLException e) {
            assertThat(e.getErrorCode()).isEqualTo(SQLiteErrorCode.SQLITE_BUSY.code);
            return true;
        }
    }

    @Test
    void valuesAreExact() {
        assertThat(
                        agent.row(
                                "db",
                                "SELECT 9223372036854775807, 0.1 + 0.2, 12345678.9, x'00ff', x'', zeroblob(5000), ' a', 'a' || char(0) || 'b'"))
                .containsExactly(
                        "9223372036854775807",
                        "0.30000000000000004",
                        "12345678.9",
                        "0x00ff",
                        "0x",
                        "0x" + "00".repeat(1000) + "… [cut from 5000 bytes]",
                        "\" a\"",
                        "\"a\\u0000b\"")
                .inOrder();
    }

    @Test
    void everyPragmaThatOnlyReportsIsARead() throws Exception {
        assertThat(db.values("PRAGMA pragma_list").stream()
                        .filter(name -> agent.ask(
                                        "dbx_execute_query", Map.of("connection_name", "db", "sql", "PRAGMA " + name))
                                .failed())
                        .toList())
                .containsExactly("incremental_vacuum", "optimize", "shrink_memory", "wal_checkpoint");
    }

    @Test
    void describesATable() throws Exception {
        db.run("CREATE TABLE o (a INTEGER PRIMARY KEY, b TEXT DEFAULT 'x', c INT AS (a + 1))");
        assertThat(Agent.rows(describe("o")))
                .containsExactly(
                        List.of("a (PK)", "INTEGER", "NO", "", ""),
                        List.of("b", "TEXT", "YES", "'x'", ""),
                        List.of("c", "INT (generated)", "YES", "", ""));
    }

    @Test
    void aMissingFileIsNotCreated() throws Exception {
        Path missing = temp.resolve("missing.db");
        folder.saveDatabase(Folder.FULL_ACCESS, db.connection().put("host", missing.toString()));
        assertThat(writer.failedQuery("db", "CREATE TABLE a (b)")).contains("there is no file " + missing);
        assertThat(Files.exists(missing)).isFalse();
    }

    @Test
    void aTildeIsTheHomeFolderHoweverThatIsSpelt() throws Exception {
        Path home = Files.createSymbolicLink(temp.resolve("Users\\ada$"), temp);
        Path file = Path.of(db.connection().get("host").stringValue());
        folder.save(db.connection().put("host", "~/" + file.getFileName()));

        try (Jar atHome = new Jar(folder, Map.of(), "-Duser.home=" + home)) {
            assertThat(atHome.row("db", "SELECT count(*) FROM t")).containsExactly("2");
        }
    }

    @Test
    void aNameSpeltExactlyWinsOverOneInAnotherCase() throws Exception {
        Path other = Files.createFile(temp.resolve("other.db"));
        folder.save(Folder.connection("DB", "sqlite", other.toString(), 0), db.connection());

        assertThat(agent.row("db", "SELECT count(*) FROM t")).containsExactly("2");
        assertThat(agent.call("dbx_list_tables", "connection_name", "DB")).isEqualTo("No tables found.");
    }

    @Test
    void dbxsOwnStoreIsOutOfReach() throws Exception {
        String store = folder.path().resolve("dbx.db").toString();
        folder.saveDatabase(Folder.FULL_ACCESS, db.connection(), Folder.connection("own", "sqlite", store, 0));
        assertThat(agent.failedQuery("own", "SELECT * FROM connection_secrets")).contains("DBX's own store");
        assertThat(writer.failedQuery("db", "restore from '" + store + "'")).contains("syntax error");
    }

    @Test
    void dbxCanOnlyNarrowWhatIsAllowed() throws Exception {
        String full = "{\"readOnly\": false, \"allowDangerousSql\": true";
        folder.saveDatabase(full + "}", db.connection());
        assertThat(agent.failedQuery("db", "DELETE FROM t")).contains("DBX_MCP_ALLOW_WRITES");
        assertThat(writer.query("db", "UPDATE t SET id = id")).contains("2 row(s) affected");

        for (String policy : List.of(
                "{\"readOnly\": true}",
                full + ", \"connectionPolicies\": [{\"connectionId\": \"id-db\", \"readOnly\": true}]}")) {
            folder.saveDatabase(policy, db.connection());
            assertThat(writer.failedQuery("db", "DELETE FROM t")).contains("DBX marks this connection read-only");
        }
        for (String mark : List.of("read_only", "is_production")) {
            folder.save(db.connection().put(mark, true));
            assertThat(writer.failedQuery("db", "DELETE FROM t")).contains("DBX marks this connection read-only");
        }
        folder.saveDatabase("{\"readOnly\": false}", db.connection());
        assertThat(writer.failedQuery("db", "DROP TABLE t")).contains("only ordinary changes");
        assertThat(writer.failedQuery("db", "DELETE FROM t")).contains("only ordinary changes");
        assertThat(writer.failedQuery("db", "DELETE FROM t -- WHERE id = 1")).contains("only ordinary changes");
        assertThat(writer.query("db", "/* same */ UPDATE t SET id = id WHERE id = 1"))
                .contains("1 row(s) affected");
        assertThat(db.values("SELECT count(*) FROM t")).containsExactly("2");
    }
}
