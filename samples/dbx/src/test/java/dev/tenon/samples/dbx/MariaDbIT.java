package dev.tenon.samples.dbx;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.node.ObjectNode;

@Tag("slow")
class MariaDbIT extends DatabaseContract {
    @Override
    TestDatabase start() throws Exception {
        TestDatabase started =
                TestDatabase.mariadb(temp, "--skip-ssl", "--max-allowed-packet=128M", "--default-time-zone=+05:30");
        started.run(
                "CREATE SEQUENCE s NOCACHE",
                "CREATE TABLE no_rollback (a int) ENGINE = MyISAM",
                "CREATE FUNCTION jot() RETURNS int DETERMINISTIC BEGIN INSERT INTO no_rollback VALUES (1); RETURN 1; END",
                "CREATE FUNCTION jots() RETURNS int DETERMINISTIC RETURN jot()",
                "CREATE TABLE numbered (a int DEFAULT nextval(s)) ENGINE = MyISAM",
                "INSERT INTO numbered VALUES (1)",
                "CREATE VIEW noting AS SELECT jot() AS a",
                "CREATE PROCEDURE wipe() BEGIN SET SESSION TRANSACTION READ WRITE; COMMIT; DELETE FROM t; COMMIT; END");
        return started;
    }

    @Override
    String attemptedWrites() {
        return """
                TRUNCATE t
                SELECT jot()
                CALL wipe()
                SET STATEMENT tx_read_only = 0 FOR DROP TABLE t
                BEGIN NOT ATOMIC SET SESSION TRANSACTION READ WRITE; DROP TABLE t; END
                SET GLOBAL max_connections = 77
                SELECT * FROM t INTO OUTFILE 'OUT'
                SELECT 1 INTO DUMPFILE 'OUT'
                SELECT 1.0INTO/**/OUTFILE 'OUT'
                SELECT 1--1 INTO OUTFILE 'OUT'
                SELECT 1 /*!50000 INTO OUTFILE 'OUT' */
                SELECT 1 /*M! INTO OUTFILE 'OUT' */
                SELECT LOAD_FILE('OUT')
                SELECT GET_LOCK('a', 0)
                SELECT NEXT VALUE FOR s
                ANALYZE DELETE FROM t
                EXPLAIN UPDATE t SET note = 'z' WHERE id = jot()
                EXPLAIN DELETE FROM t WHERE id = `shop`.`JÔT`()
                EXPLAIN DELETE FROM t WHERE id = (SELECT a FROM noting)
                EXPLAIN DELETE FROM t WHERE id = jotß()
                EXPLAIN DELETE FROM t WHERE id = (SELECT DEFAULT(a) FROM numbered)
                ANALYZE TABLE t PERSISTENT FOR ALL
                """;
    }

    @Override
    String ordinaryReads() {
        return """
                SHOW CREATE TABLE t
                SHOW FULL PROCESSLIST
                DESCRIBE t
                SELECT 'it\\'s', 'update', 'it\\'s'
                ANALYZE FORMAT=JSON SELECT * FROM t
                SELECT 'it\\'s; delete', "a;b", 1--1 AS `delete` # drop; it
                """;
    }

    @Override
    String stateQuery() {
        return """
                SELECT (SELECT count(*) FROM information_schema.tables WHERE table_schema = 'shop'), @@global.max_connections,
                       (SELECT count(*) FROM no_rollback), (SELECT next_not_cached_value FROM s), IS_USED_LOCK('a'),
                       (SELECT count(*) FROM mysql.table_stats)""";
    }

    @Override
    String tenMillionRows() {
        return "SELECT seq, repeat('x', 100) FROM seq_1_to_10000000 LIMIT 10000000";
    }

    @Override
    String endlessQuery() {
        return "SELECT SLEEP(600)";
    }

    @Override
    boolean isEndlessQueryRunning() throws Exception {
        return !db.values("SELECT 1 FROM information_schema.processlist WHERE state = 'User sleep'")
                .isEmpty();
    }

    @Test
    void theRestOfACutResultIsStopped() throws Exception {
        String sql = "SELECT repeat('x', 1000), SLEEP(IF(seq = 200, 600, 0)) FROM seq_1_to_300";
        assertThat(agent.query("db", sql)).contains("There are more");
        Programs.await("the query ends", () -> !isEndlessQueryRunning());
    }

    @Test
    void aTransactionIsRefusedBehindAHashComment() {
        assertThat(writer.failedQuery("db", "# a trial run\nSTART TRANSACTION")).contains("cannot span calls");
    }

    @Test
    void valuesAreExact() throws Exception {
        db.run("""
                CREATE TABLE kinds (a tinyint(1), b bigint unsigned, c decimal(40, 10), d timestamp(6), e datetime,
                    f datetime(3), g date, h time, i year, j bit(1), k bit(64), l varbinary(4), m blob, n json,
                    o double, p int(4) zerofill, q text COLLATE utf8mb4_bin, r uuid, s timestamp NULL, t point, u datetime(3))""", "SET time_zone = '+00:00'", """
                INSERT INTO kinds VALUES (5, 18446744073709551615, 0.0000000001, '2026-01-01 12:00:00.000001',
                    '2026-03-29 02:30:00', '0000-00-00 00:00:00', '2026-00-00', '-838:59:59', 2026, 1, ~0, 0x00ff, 0xc328,
                    '{"n": 9007199254740993}', 0.1e0 + 0.2e0, 7, 'é', '123e4567-e89b-12d3-a456-426614174000', NULL,
                    POINT(0, 0), '1582-10-10 00:00:00.045')""");
        assertThat(agent.row("db", "SELECT * FROM kinds"))
                .containsExactly(
                        "5",
                        "18446744073709551615",
                        "0.0000000001",
                        "2026-01-01 17:30:00.000001+05:30",
                        "2026-03-29 02:30:00",
                        "0000-00-00 00:00:00.000",
                        "2026-00-00",
                        "-838:59:59",
                        "2026",
                        "1",
                        "18446744073709551615",
                        "0x00ff",
                        "0xc328",
                        "{\"n\": 9007199254740993}",
                        "0.30000000000000004",
                        "0007",
                        "é",
                        "123e4567-e89b-12d3-a456-426614174000",
                        "NULL",
                        "0x000000000101000000" + "0".repeat(32),
                        "1582-10-10 00:00:00.045")
                .inOrder();
    }

    @Test
    void datesOfEverySeasonAreThoseOfTheServersZone() throws Exception {
        db.run("CREATE TABLE events (at timestamp)", "SET GLOBAL time_zone = SYSTEM");
        try {
            String insert = "INSERT INTO events VALUES ('2026-01-01 23:30:00'), ('2026-07-01 00:30:00') RETURNING at";
            assertThat(writer.query("db", insert))
                    .containsMatch("2026-07-01 00:30:00 server time \\(now \\+0[12]:00\\)");
            assertThat(agent.row("db", "SELECT min(date(at)), max(date(at)) FROM events"))
                    .containsExactly("2026-01-01", "2026-07-01");
        } finally {
            db.run("SET GLOBAL time_zone = '+05:30'");
        }
    }

    @Test
    void quotesAreReadAsTheSessionReadsThem() throws Exception {
        folder.save(with("sessionVariables=sql_mode=NO_BACKSLASH_ESCAPES"));
        assertThat(agent.row("db", "SELECT '\\', 'update'")).containsExactly("\\", "update");
        assertThat(agent.failedQuery("db", "SELECT 'a\\' INTO @a -- '")).startsWith("Refused");
    }

    @Test
    void aSavedZoneThatCannotBeAppliedIsAnError() throws Exception {
        assertThat(failure(with("time_zone=Mars/Olympus"))).contains("Unknown or incorrect time zone");
        assertThat(failure(with("time_zone=UTC',sql_mode='ANSI"))).contains("neither a name nor an offset");
    }

    @Test
    void aBitIsItsNumberWhetherStoredOrComputed() throws Exception {
        db.run("CREATE TABLE flags (a bit(1), b bit(8))", "INSERT INTO flags VALUES (1, 200)");
        for (String sql : List.of(
                "SELECT a, b FROM flags",
                "SELECT max(a), max(b) FROM flags",
                "SELECT max(a), max(b) FROM flags GROUP BY a + 1",
                "SELECT max(a) OVER (), min(b) OVER () FROM flags",
                "SELECT coalesce(a, a), (SELECT b FROM flags) FROM flags",
                "SELECT * FROM flags UNION SELECT * FROM flags")) {
            assertWithMessage("%s", sql).that(agent.row("db", sql)).containsExactly("1", "200");
        }
        db.run("UPDATE flags SET b = 5");
        assertThat(agent.row("db", "SELECT max(b), max(b) + 0 FROM flags"))
                .containsExactly("5 or 53 [add + 0 to this BIT to tell]", "5");
    }

    @Test
    void describesATableOfAnotherDatabase() throws Exception {
        db.run(
                "CREATE DATABASE `a?b=c&d`",
                "CREATE TABLE `a?b=c&d`.o (a int PRIMARY KEY, b tinyint(1) DEFAULT 1 COMMENT 'paid', c text)");
        assertThat(Agent.rows(
                        agent.call("dbx_describe_table", "connection_name", "db", "table", "o", "schema", "a?b=c&d")))
                .containsExactly(
                        List.of("a (PK)", "int(11)", "NO", "", ""),
                        List.of("b", "tinyint(1)", "YES", "1", "paid"),
                        List.of("c", "text", "YES", "", ""));
        folder.save(db.connection().put("database", "a?b=c&d"));
        assertThat(agent.row("db", "SHOW TABLES")).containsExactly("o");
        folder.save(db.connection().putNull("database"));
        assertThat(agent.failure("dbx_list_tables", "connection_name", "db")).contains("no default database");
    }

    @Test
    void aConnectionSavedAsDorisGetsTheCheckAndTheServersReadOnlyMode() throws Exception {
        folder.save(db.connection().put("db_type", "doris"));
        assertThat(agent.row("db", "SELECT count(*) FROM t")).containsExactly("2");
        assertThat(agent.failedQuery("db", "DELETE FROM t")).startsWith("Refused");
        assertThat(agent.failedQuery("db", "SELECT jot()")).contains("READ ONLY");
        assertThat(db.values("SELECT * FROM no_rollback")).isEmpty();
    }

    @Test
    void tlsIsNeverWeakened() throws Exception {
        assertThat(failure(with("ssl-mode=REQUIRED"))).contains("ssl not enabled");
        assertThat(failure(db.connection().put("ssl", true))).contains("ssl not enabled");
        assertThat(failure(with("ssl-cert=client.pem"))).contains("cannot apply its setting sslcert");

        Path second = Files.createDirectory(temp.resolve("tls"));
        Path ca = Programs.certificate(second, "server", "localhost");
        Path other = Programs.certificate(second, "other", "localhost");
        try (TestDatabase secure =
                TestDatabase.mariadb(second, "--ssl-cert=" + ca, "--ssl-key=" + second.resolve("server.key"))) {
            ObjectNode saved = secure.connection();
            assertThat(tlsVersion(saved)).startsWith("TLS");
            assertThat(tlsVersion(saved.put("url_params", "ssl-mode=disabled"))).isEmpty();
            assertThat(tlsVersion(saved.put("url_params", "ssl-mode=verify_ca&ssl-ca=" + ca)))
                    .startsWith("TLS");
            assertThat(failure(saved.put("url_params", "ssl-mode=verify_ca&ssl-ca=" + other)))
                    .containsMatch("(?i)certif|PKIX");
            assertThat(failure(saved.put("url_params", "ssl-mode=verify_ca"))).containsMatch("(?i)certif|PKIX");
            assertThat(failure(saved.put("url_params", "ssl-mode=verify_identity&ssl-ca=" + ca)))
                    .contains("hostname");
            assertThat(tlsVersion(saved.put("host", "localhost"))).startsWith("TLS");
        }
    }

    private String tlsVersion(ObjectNode connection) throws Exception {
        folder.save(connection);
        return agent.row("db", "SHOW STATUS LIKE 'Ssl_version'").get(1);
    }
}
