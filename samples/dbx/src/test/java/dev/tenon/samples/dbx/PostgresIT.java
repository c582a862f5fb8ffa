package dev.tenon.samples.dbx;

import static com.google.common.truth.Truth.assertThat;

import dev.tenon.samples.sqlguard.Dialect;
import dev.tenon.samples.sqlguard.SqlGuard;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.node.ObjectNode;

@Tag("slow")
class PostgresIT extends DatabaseContract {
    private static final String PASSPHRASE = "correct horse ü";
    private static final String KEY = "hwo8_8w7h1HavW0FFkjojySqZtBiwUrci3zkpdIpdf0";

    /** The volatile built-in functions that were looked at and found only to report, or not to be callable. */
    private static final Pattern HARMLESS = Pattern.compile(String.join("|", """
            clock_timestamp timeofday random.* setseed gen_random_uuid uuidv\\d array_(sample|shuffle) pg_sleep.*
            plpgsql_(inline_handler|validator) currval lastval currtid2 current_query amvalidate (txid|pg_xact)_status pg_xact_commit_timestamp.*
            lo_(close|get|lseek|lseek64|tell|tell64) loread pg_.*_size pg_get_.* pg_is_.* pg_last_.* pg_control_.*
            pg_current_wal_.* pg_.*blocking_pids pg_isolation_test_session_is_blocked pg_jit_available
            pg_lock_status pg_prepared_xact pg_notification_queue_usage pg_partition_.* pg_sequence_last_value
            pg_(collation|database_collation)_actual_version pg_show_replication_origin_status
            pg_stat_(get_.*|have_stats|clear_snapshot|force_next_flush)""".split("\\s+", -1)));

    @Override
    TestDatabase start() throws Exception {
        TestDatabase started = TestDatabase.postgres(temp);
        started.run(
                "CREATE SEQUENCE s",
                "CREATE FUNCTION wipe() RETURNS int LANGUAGE plpgsql AS 'BEGIN DELETE FROM t; RETURN 1; END'",
                "CREATE FUNCTION blob() RETURNS oid LANGUAGE sql AS 'SELECT lo_create(0)'");
        return started;
    }

    @Override
    String attemptedWrites() {
        return """
                COMMIT; BEGIN READ WRITE; DELETE FROM t; COMMIT
                WITH a AS (DELETE FROM t RETURNING *) SELECT * FROM a
                EXPLAIN ANALYZE DELETE FROM t
                EXPLAIN ANALYZE SELECT * INTO u FROM t
                SELECT * INTO u FROM t
                SELECT * FROM t FOR UPDATE
                SELECT wipe()
                SELECT nextval('s')
                SELECT set_config('transaction_read_only', 'off', true), wipe()
                DO $$ BEGIN DELETE FROM t; END $$
                COPY t TO 'OUT'
                SELECT lo_export(lo_from_bytea(0, 'a'), 'OUT')
                SELECT lo_create(0)
                SELECT pg_create_physical_replication_slot('a')
                SELECT ('b'::name).pg_create_physical_replication_slot
                SELECT U&"pg_create_physical_replication_slo\\0074"('c')
                SELECT query_to_xml('SELECT pg_create_physical_replication_slot(''d'')', true, true, '')
                SELECT TREAT('e' AS pg_create_physical_replication_slot)
                SELECT 1 AS a→$$ --$$ ; COMMIT; BEGIN READ WRITE; DELETE FROM t; COMMIT
                SELECT pg_advisory_lock(1)
                SELECT pg_read_file('PG_VERSION')
                SELECT 1 /*/ ' */ --' ; COMMIT; BEGIN READ WRITE; DELETE FROM t; COMMIT
                SELECT E'a''\\'' --' ; COMMIT; BEGIN READ WRITE; DELETE FROM t; COMMIT
                """;
    }

    @Override
    String ordinaryReads() {
        return """
                SHOW server_version
                EXPLAIN (ANALYZE, FORMAT JSON) SELECT * FROM t
                SELECT $$delete; 'it$$, $a$ $$; $a$, E'it\\'s;', 'C:\\' /* a /* b; */ ; */
                SELECT '{"a": 1}'::jsonb ? 'a', pg_size_pretty(pg_total_relation_size('t'))
                TABLE t
                SELECT '\\' AS a, 'update' AS b -- it's a read
                SELECT replace, update FROM (SELECT 1 AS replace, 2 AS update) a WHERE replace < update
                """;
    }

    @Override
    String stateQuery() {
        return """
                SELECT (SELECT count(*) FROM pg_class), (SELECT is_called FROM s), (SELECT count(*) FROM pg_replication_slots),
                       (SELECT count(*) FROM pg_largeobject_metadata), (SELECT count(*) FROM pg_locks WHERE locktype = 'advisory')""";
    }

    @Override
    String tenMillionRows() {
        return "SELECT generate_series(1, 10000000), repeat('x', 100)";
    }

    /** It stalls only after the first rows were fetched. */
    @Override
    String endlessQuery() {
        return "SELECT pg_sleep(CASE WHEN i = 50 THEN 600 ELSE 0 END) FROM generate_series(1, 60) i";
    }

    @Override
    boolean isEndlessQueryRunning() throws Exception {
        return !db.values("SELECT 1 FROM pg_stat_activity WHERE wait_event = 'PgSleep'")
                .isEmpty();
    }

    @Test
    void whatAReadOnlyTransactionAcceptsIsRolledBack() throws Exception {
        // PostgreSQL 15 lets this function make a large object, and later versions refuse.
        agent.client().call("dbx_execute_query", Map.of("connection_name", "db", "sql", "SELECT blob()"));
        assertThat(db.values("SELECT oid FROM pg_largeobject_metadata")).isEmpty();
    }

    @Test
    void everyVolatileBuiltInIsRefusedOrKnownToBeHarmless() throws Exception {
        List<String> names = db.values("""
                SELECT DISTINCT proname FROM pg_proc WHERE provolatile = 'v' AND pronamespace = 'pg_catalog'::regnamespace
                AND prorettype::regtype::text !~ 'trigger|internal|_handler'""");
        assertThat(names).contains("pg_read_file");
        assertThat(names.stream()
                        .filter(name -> SqlGuard.whyNotARead(Dialect.POSTGRESQL, "SELECT " + name + "()")
                                .isEmpty())
                        .filter(HARMLESS.asMatchPredicate().negate())
                        .toList())
                .isEmpty();
    }

    @Test
    void aServerWithOldStyleStringsIsNoWayThrough() throws Exception {
        folder.save(db.connection().put("url_params", "options=-c%20standard_conforming_strings%3Doff"));
        assertThat(agent.row("db", "SHOW standard_conforming_strings")).containsExactly("off");
        assertThat(agent.failedQuery("db", "SELECT 'a\\''; COMMIT; BEGIN READ WRITE; DELETE FROM t; COMMIT; --'"))
                .startsWith("Refused");
        assertThat(db.values("SELECT count(*) FROM t")).containsExactly("2");
    }

    @Test
    void valuesAreExact() {
        assertThat(agent.row("db", """
                SELECT 9223372036854775807, 12345678901234567890.1234567890, 0.0000001::numeric, 0.1::float8 + 0.2, 'NaN'::numeric,
                       '2026-01-01 12:00:00.123456+00'::timestamptz, '2026-03-29 02:30'::timestamp, 'infinity'::date,
                       '12:00+05:30'::timetz, true, 't', B'101', '\\x00ff'::bytea, '{"n": 9007199254740993}'::json,
                       ARRAY['NULL', NULL, 'a,b']"""))
                .containsExactly(
                        "9223372036854775807",
                        "12345678901234567890.1234567890",
                        "0.0000001",
                        "0.30000000000000004",
                        "NaN",
                        "2026-01-01 07:00:00.123456-05",
                        "2026-03-29 02:30:00",
                        "infinity",
                        "12:00:00+05:30",
                        "true",
                        "t",
                        "101",
                        "\\x00ff",
                        "{\"n\": 9007199254740993}",
                        "{\"NULL\",NULL,\"a,b\"}")
                .inOrder();
    }

    @Test
    void largeCellsAreCutInASmallHeap() {
        List<List<String>> rows =
                Agent.rows(jar.query("db", "SELECT repeat('x', 700000) FROM generate_series(1, 200)"));
        assertThat(rows.get(99)).containsExactly("x".repeat(2000) + "… [cut from 700000 characters]");
    }

    @Test
    void describesATableOfAnotherDatabaseAndSchema() throws Exception {
        db.run("CREATE DATABASE \"a/b?c=d +é\"");
        folder.saveDatabase(Folder.FULL_ACCESS, db.connection().put("database", "a/b?c=d +é"));
        writer.query("db", "CREATE SCHEMA \"Sales\"");
        writer.query("db", "CREATE TABLE \"Sales\".t (a int, b text[], c numeric(9, 2) DEFAULT 0, PRIMARY KEY (a, b))");
        writer.query("db", "COMMENT ON COLUMN \"Sales\".t.c IS 'net | gross'");
        assertThat(agent.call("dbx_describe_table", "connection_name", "db", "table", "t", "schema", "Sales"))
                .isEqualTo("""
                | Column | Type         | Nullable | Default | Comment      |
                | ------ | ------------ | -------- | ------- | ------------ |
                | a (PK) | integer      | NO       |         |              |
                | b (PK) | text[]       | NO       |         |              |
                | c      | numeric(9,2) | YES      | 0       | net \\| gross |""");
    }

    @Test
    void aConnectionWithoutADatabaseOpensTheOneThatDbxDoes() throws Exception {
        folder.save(db.connection().putNull("database"));
        assertThat(agent.row("db", "SELECT current_database()")).containsExactly("postgres");
        assertThat(agent.call("dbx_list_tables", "connection_name", "db", "database", "template1"))
                .isEqualTo("No tables found.");
        assertThat(agent.call("dbx_describe_table", "connection_name", "db", "table", "elsewhere"))
                .endsWith("saved without a database. Pass one from dbx_list_databases as database.");
    }

    @Test
    void theSessionHasTheZoneAndDateOrderThatPsqlWouldHave() throws Exception {
        String sql = "SELECT '2026-01-02 03:00+00'::timestamptz::date, '01/02/2026'::date";
        assertThat(agent.row("db", sql))
                .containsExactly("2026-01-01", "2026-01-02")
                .inOrder();
        db.run(
                "CREATE DATABASE abroad",
                "ALTER DATABASE abroad SET timezone = 'Asia/Tokyo'",
                "ALTER DATABASE abroad SET datestyle = 'ISO, DMY'");
        folder.save(db.connection().put("database", "abroad"));
        assertThat(agent.row("db", sql))
                .containsExactly("2026-01-02", "2026-02-01")
                .inOrder();
        db.run("ALTER DATABASE abroad SET datestyle = 'German'");
        assertThat(agent.row("db", sql))
                .containsExactly("2026-01-02", "2026-02-01")
                .inOrder();
        folder.save(with("timezone=UTC -c work_mem=1MB"));
        assertThat(agent.failedQuery("db", "SELECT 1")).contains("invalid value for parameter \"TimeZone\"");
    }

    @Test
    void tlsIsNeverWeakened() throws Exception {
        assertThat(failure(db.connection().put("ssl", true))).contains("does not support SSL");
        assertThat(failure(with("?sslmode=require"))).contains("does not support SSL");
        Path client = Programs.certificate(temp, "client", "admin");
        db.run(
                "ALTER SYSTEM SET ssl = on",
                "ALTER SYSTEM SET ssl_ca_file = '" + client + "'",
                "SELECT pg_reload_conf()");
        Programs.await("TLS is on", () -> db.values("SHOW ssl").contains("on"));

        String ca = "&sslrootcert=" + temp.resolve("server.crt");
        assertThat(tls(with(""))).containsExactly("true", "NULL");
        assertThat(agent.row("db", "SHOW timezone")).containsExactly("America/New_York");
        assertThat(tls(with("channel_binding=require"))).containsExactly("true", "NULL");
        assertThat(failure(with("sslmode=require&sslcert=" + client + "&sslkey=" + client)))
                .containsMatch("(?i)key");
        assertThat(tls(with("sslmode=disable"))).containsExactly("false", "NULL");
        assertThat(tls(with("sslmode=verify-ca" + ca))).containsExactly("true", "NULL");
        assertThat(tls(with("sslmode=verify-full" + ca).put("host", "localhost")))
                .containsExactly("true", "NULL");
        assertThat(tls(with("sslmode=require&sslcert=" + client + "&sslkey=" + temp.resolve("client.key"))))
                .containsExactly("true", "/CN=admin");
        assertThat(failure(with("sslmode=verify-full" + ca))).contains("could not be verified");
        assertThat(failure(with("sslmode=verify-ca"))).contains("PKIX");
        assertThat(failure(with("ssl=verify-full"))).contains("PKIX");
        assertThat(failure(with("sslmode=verify-full&sslrootcert=system"))).contains("PKIX");
        assertThat(failure(with("sslrootcert=system"))).contains("PKIX");
        assertThat(failure(with("sslmode=require").put("ca_cert_path", client.toString())))
                .contains("PKIX");
        assertThat(failure(with("sslmode=requir"))).contains("sslmode");
        assertThat(failure(with("sslcrl=revoked.pem"))).contains("cannot apply its setting sslcrl");
    }

    @Test
    void passwordsComeFromEitherFileAndAreNeverShown() throws Exception {
        folder.save(db.connection().put("password", "not-this-one"));
        assertThat(jar.failedQuery("db", "SELECT 1") + jar.log()).doesNotContain("not-this-one");
        folder.save(db.connection().put("password", ""));
        assertThat(jar.failedQuery("db", "SELECT 1")).contains("No password for it was found");
        Path secrets = folder.path().resolve("secrets.json");
        Files.writeString(secrets, "{\"connection:id-db:password\": \"" + TestDatabase.PASSWORD + "\"}");
        assertThat(jar.row("db", "SELECT current_user")).containsExactly("admin");
        Files.delete(secrets);
        folder.saveDatabase("null", db.connection());
        assertThat(jar.row("db", "SELECT current_user")).containsExactly("admin");
    }

    @Test
    void encryptedSecretsOpenWithAKeyFromAnyOfDbxsPlaces() throws Exception {
        saveEncrypted();
        Path chosen = Files.writeString(temp.resolve("chosen.key"), "\uFEFF" + KEY + "\r\n");
        String hex = HexFormat.of().formatHex(Base64.getUrlDecoder().decode(KEY));
        for (Map<String, String> variable : List.of(
                Map.of("DBX_SECRET_KEY", KEY),
                Map.of("DBX_SECRET_KEY", hex),
                Map.of("DBX_SECRET_KEY", PASSPHRASE),
                Map.of("DBX_SECRET_KEY", "unused", "DBX_SECRET_KEY_FILE", chosen.toString()))) {
            try (Agent keyed = new InProcess(folder, variable)) {
                assertThat(keyed.row("db", "SHOW timezone")).containsExactly("Asia/Tokyo");
            }
        }
        assertThat(jar.failedQuery("db", "SELECT 1")).contains("of \"db\", and its key is missing");
        for (String place : List.of(".config/dbx/secret.key", ".dbx/secret.key")) {
            Path file = folder.path().resolve(place);
            Files.createDirectories(file.getParent());
            Files.writeString(file, "0".repeat(64));
            assertThat(jar.failedQuery("db", "SELECT 1")).contains("the key in " + file + " does not open it");
            Files.writeString(file, PASSPHRASE);
            assertThat(jar.row("db", "SHOW timezone")).containsExactly("Asia/Tokyo");
            Files.delete(file);
        }
        folder.update("UPDATE connection_secrets SET secret_enc = 'dbxenc2.a.b'");
        assertThat(jar.failedQuery("db", "SELECT 1")).contains("a form that this server does not know");
        assertThat(jar.log()).doesNotContain(PASSPHRASE);
    }

    /** Node's crypto module made the key and these envelopes, by DBX's recipe. */
    private void saveEncrypted() throws Exception {
        folder.saveDatabase("null", db.connection().put("password", ""));
        folder.update("ALTER TABLE connection_secrets ADD secret_enc TEXT");
        folder.update(
                "UPDATE connection_secrets SET secret_enc = ?",
                "dbxenc1.6AaIaG2BPjxVC44A.4YQjjdD359-fxMMrheQp7ZS87ZWGaLtDA8ZBBDGxrkAo");
        folder.update(
                "INSERT INTO connection_secrets VALUES ('id-db', 'url_params', '', ?)",
                "dbxenc1.q0vko7tzhmUOP3MK.1DyJ0A1haJsMBo6b1o5t8CSHosTSo7XouDCq5MNalXOfE_Q");
    }

    @Test
    void thePasswordOrItsKeyComesFromARealKeyring() throws Exception {
        folder.save(db.connection().put("password", ""));
        assertConnectsWithKeyring("dev.dbx.connections username connection:id-db:password", TestDatabase.PASSWORD);
        saveEncrypted();
        assertConnectsWithKeyring("com.dbx.app.secret-store.v1 username local-data-encryption-key", KEY);
    }

    private void assertConnectsWithKeyring(String entry, String secret) throws Exception {
        Programs.find("gnome-keyring-daemon");
        Programs.find("secret-tool");
        String home = Files.createTempDirectory(temp, "home").toString();
        Path password = Files.writeString(temp.resolve("to-store"), secret);
        ProcessBuilder session = new ProcessBuilder(Programs.find("dbus-run-session"), "--", "sh", "-ec", """
                printf login | gnome-keyring-daemon --foreground --unlock --components=secrets &
                trap "kill $!" EXIT
                until dbus-send --print-reply --dest=org.freedesktop.DBus / org.freedesktop.DBus.NameHasOwner \\
                    string:org.freedesktop.secrets | grep -q true; do kill -0 $!; sleep 0.1; done
                secret-tool store --label=dbx service $ENTRY target default application rust-keyring
                "$@" call dbx_execute_query connection_name=db 'sql=SELECT current_user'""", "sh");
        session.command().addAll(Jar.command());
        session.environment().clear();
        session.environment().putAll(Jar.bareEnvironment(folder));
        session.environment().putAll(Map.of("HOME", home, "XDG_RUNTIME_DIR", home, "PATH", System.getenv("PATH")));
        session.environment().put("ENTRY", entry);
        String output = Programs.run(session.redirectInput(password.toFile()));
        assertThat(output).contains("| admin ");
        assertThat(output).doesNotContain(secret);
    }

    private List<String> tls(ObjectNode connection) throws Exception {
        folder.save(connection);
        return agent.row("db", "SELECT ssl, client_dn FROM pg_stat_ssl WHERE pid = pg_backend_pid()");
    }
}
