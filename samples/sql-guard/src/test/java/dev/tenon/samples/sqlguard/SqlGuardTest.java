package dev.tenon.samples.sqlguard;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class SqlGuardTest {
    static List<Arguments> reads() throws IOException {
        return cases("reads.txt");
    }

    static List<Arguments> refusals() throws IOException {
        return cases("refusals.txt");
    }

    static List<Arguments> rowChanges() throws IOException {
        return cases("row-changes.txt");
    }

    @ParameterizedTest
    @MethodSource("reads")
    void ordinaryReadPasses(Dialect dialect, String sql) {
        assertWithMessage("%s: %s", dialect, sql)
                .that(SqlGuard.whyNotARead(dialect, sql))
                .isEmpty();
    }

    @ParameterizedTest
    @MethodSource("refusals")
    void refusalNamesItsCause(Dialect dialect, String line) {
        String[] sqlAndCause = line.split(" +==> ", 2);
        assertWithMessage("%s: %s", dialect, line)
                .that(SqlGuard.whyNotARead(dialect, sqlAndCause[0]).orElse("passed"))
                .contains(sqlAndCause[1]);
    }

    @ParameterizedTest
    @EnumSource
    void oneWriteIsOneStatement(Dialect dialect) {
        assertThat(SqlGuard.whyNotOneStatement(dialect, "DELETE FROM t WHERE a = ';';"))
                .isEmpty();
        assertThat(SqlGuard.whyNotOneStatement(dialect, "DELETE FROM t; DELETE FROM u"))
                .hasValue("There are 2 statements. Send one at a time.");
    }

    @Test
    void aTransactionIsFoundBehindAnyComment() {
        for (String sql : List.of("/* a /* b */ */ BEGIN", "; start /**/ transaction", "ABORT")) {
            assertWithMessage("%s", sql)
                    .that(SqlGuard.whyNotSelfContained(Dialect.POSTGRESQL, sql).orElse("passed"))
                    .contains("cannot span calls");
        }
        assertThat(SqlGuard.whyNotSelfContained(Dialect.MYSQL, "# begin\nSTART REPLICA"))
                .isEmpty();
    }

    @ParameterizedTest
    @MethodSource("rowChanges")
    void aRowChangeSaysWhichRows(Dialect dialect, String line) {
        String[] sqlAndCause = line.split(" +==> ", 2);
        assertWithMessage("%s: %s", dialect, line)
                .that(SqlGuard.whyNotARowChange(dialect, sqlAndCause[0]).orElse("passed"))
                .contains(sqlAndCause.length == 1 ? "passed" : sqlAndCause[1]);
    }

    @Test
    void aSessionThatSaysHowItReadsQuotesIsTakenAtItsWord() {
        String standard = "SELECT '\\' AS a, 'update' AS b -- it's fine";
        String escaped = "SELECT 'it\\'s', 'x; update', 'it\\'s'";
        for (Dialect dialect : List.of(Dialect.POSTGRESQL, Dialect.MYSQL)) {
            Syntax plain = new Syntax.Session(dialect, false, true);
            Syntax escaping = new Syntax.Session(dialect, true, true);
            assertThat(SqlGuard.whyNotARead(dialect, standard)).isPresent();
            assertThat(SqlGuard.whyNotARead(plain, standard)).isEmpty();
            assertThat(SqlGuard.whyNotARead(escaping, standard)).isPresent();
            assertThat(SqlGuard.whyNotARead(dialect, escaped)).isPresent();
            assertThat(SqlGuard.whyNotARead(plain, escaped)).isPresent();
            assertThat(SqlGuard.whyNotARead(escaping, escaped)).isEmpty();
        }
    }

    @Test
    void onlyWhatIsMeantToChangeSomethingIsAWrite() {
        for (String sql : List.of("DROP TABLE t", "delete from t", "WITH a AS (SELECT 1) UPDATE t SET b = 1")) {
            assertWithMessage("%s", sql)
                    .that(SqlGuard.isAWrite(Dialect.POSTGRESQL, sql))
                    .isTrue();
        }
        for (String sql : List.of(
                "",
                "SELEC 1",
                "SELECT 'a",
                "BEGIN",
                "DELETE FROM t; SELECT 1",
                "SELECT pg_read_file('f')",
                "TABLE t FOR UPDATE OF t")) {
            assertWithMessage("%s", sql)
                    .that(SqlGuard.isAWrite(Dialect.POSTGRESQL, sql))
                    .isFalse();
        }
    }

    @Test
    void aStatementStaysWithinTheAllowedDatabases() {
        List<String> allowed = List.of("shop");
        List<String> all = List.of("shop", "HR", "2024_old", "a`b");
        for (String sql : List.of(
                "SELECT t.a, shop.t.hr, 'hr.x' FROM shop.t",
                "SHOW TABLES FROM shop",
                "CREATE TABLE files (a int)",
                "DELETE FROM t")) {
            assertWithMessage("%s", sql)
                    .that(SqlGuard.whyNotWithin(Dialect.MYSQL, sql, allowed, all))
                    .isEmpty();
        }
        for (String sql : List.of(
                "SELECT * FROM t, hr /**/ . pay",
                "SELECT `HR`.f()",
                "SELECT * FROM 2024_old.t",
                "SELECT * FROM `a``b`.t",
                "SELECT * FROM hive.sales.t",
                "SHOW TABLES IN hr",
                "SHOW DATABASES",
                "ALTER TABLE t RENAME TO hr.t",
                "DROP DATABASE hr",
                "EXECUTE IMMEDIATE 'DELETE FROM hr.pay'",
                "INSERT INTO t VALUES (load_file('f'))")) {
            assertWithMessage("%s", sql)
                    .that(SqlGuard.whyNotWithin(Dialect.MYSQL, sql, allowed, all))
                    .isPresent();
        }
    }

    @ParameterizedTest
    @EnumSource
    void anyTextIsHarmlessInAString(Dialect dialect) {
        List<String> pieces = List.of(
                "''",
                "\"",
                "`",
                ";",
                "--",
                "/*",
                "*/",
                "/*!",
                "#",
                "$$",
                "[",
                "]",
                "\n",
                "\r",
                " delete ",
                " into ",
                "é");
        Random random = new Random(6);
        for (int round = 0; round < 500; round++) {
            StringBuilder text = new StringBuilder();
            random.ints(8, 0, pieces.size()).forEach(i -> text.append(pieces.get(i)));
            String read = "SELECT '" + text + "'";
            assertWithMessage("%s", read)
                    .that(SqlGuard.whyNotARead(dialect, read).orElse(""))
                    .isEmpty();
            assertThat(SqlGuard.whyNotARead(dialect, read + "; DROP TABLE t")).isPresent();
        }
    }

    @Test
    void depthIsNoObstacleButLengthIs() {
        String deep = "(".repeat(100_000) + "SELECT 1" + ")".repeat(100_000);
        assertThat(SqlGuard.whyNotARead(Dialect.POSTGRESQL, deep)).isEmpty();
        assertThat(SqlGuard.whyNotARowChange(Dialect.POSTGRESQL, "DELETE FROM t WHERE " + deep.replace("SELECT", "a ="))
                        .orElseThrow())
                .contains("nested too deeply");
        assertThat(SqlGuard.whyNotARead(Dialect.POSTGRESQL, deep.repeat(5)).orElseThrow())
                .contains("longer than");
    }

    /** A line {@code @ A B} names the dialects of the lines below it. */
    private static List<Arguments> cases(String file) throws IOException {
        List<Arguments> cases = new ArrayList<>();
        List<Dialect> dialects = List.of();
        try (InputStream in = SqlGuardTest.class.getResourceAsStream("/" + file)) {
            for (String line : new String(in.readAllBytes(), UTF_8).lines().toList()) {
                if (line.startsWith("@ ")) {
                    dialects = List.of(line.substring(2).split(" ", -1)).stream()
                            .map(Dialect::valueOf)
                            .toList();
                } else if (!line.isEmpty()) {
                    String sql = line.replace("<LF>", "\n")
                            .replace("<CR>", "\r")
                            .replace("<BOM>", "\uFEFF")
                            .replace("<NUL>", "\0")
                            .replace("<NBSP>", "\u00a0");
                    dialects.forEach(dialect -> cases.add(Arguments.of(dialect, sql)));
                }
            }
        }
        return cases;
    }
}
