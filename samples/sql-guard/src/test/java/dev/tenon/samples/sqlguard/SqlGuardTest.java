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
    @EnumSource
    void aRowChangeSaysWhichRows(Dialect dialect) {
        for (String sql : List.of(
                "/* new */ INSERT INTO files (a) VALUES (nextval('s'))",
                "INSERT INTO shop.files (a) VALUES (1)",
                "-- old\nDELETE FROM t WHERE a IN (1, 2);",
                "UPDATE t SET a = (SELECT 1) WHERE b = 2")) {
            assertWithMessage("%s", sql)
                    .that(SqlGuard.whyNotARowChange(dialect, sql))
                    .isEmpty();
        }
        for (String sql : List.of(
                "DROP TABLE t",
                "DELETE FROM t -- WHERE a = 1",
                "UPDATE t SET a = 'where'",
                "UPDATE t SET a = (SELECT b FROM u WHERE c = 1)",
                "INSERT INTO t SELECT pg_read_file('f'), load_file('f'), readfile('f'), reflect('a', 'b')")) {
            assertWithMessage("%s", sql)
                    .that(SqlGuard.whyNotARowChange(dialect, sql))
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
