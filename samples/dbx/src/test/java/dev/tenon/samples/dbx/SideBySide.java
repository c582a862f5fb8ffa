package dev.tenon.samples.dbx;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.tenon.samples.dbx.Agent.Answer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Puts one call to DBX's server and to the sample, which has writes on, and holds their answers against each other. */
record SideBySide(Agent dbx, Agent sample, List<TestDatabase> databases) implements AutoCloseable {
    static final String QUERY = "dbx_execute_query";

    private static final Pattern BLOCKED =
            Pattern.compile("^Error \\[(\\w*(BLOCKED|READ_ONLY|OUT_OF_SCOPE)|CONNECTION_NOT_FOUND)]");

    static SideBySide start(RealDbx real, Folder folder, Map<String, String> variables, List<TestDatabase> databases)
            throws IOException {
        Map<String, String> withWrites = new HashMap<>(variables);
        withWrites.putAll(Agent.WRITES);
        return new SideBySide(real.start(folder, variables), new InProcess(folder, withWrites), databases);
    }

    /** Both answer with the same values, of which there are some. */
    void agree(String tool, Map<String, ?> arguments) {
        List<List<String>> expected = dbxValues(succeed(dbx, tool, arguments));
        List<List<String>> actual = Agent.rows(succeed(sample, tool, arguments)).stream()
                .map(row -> row.stream().map(SideBySide::unindented).toList())
                .toList();
        assertThat(expected).isNotEmpty();
        if (!tool.equals(QUERY)) {
            expected = expected.stream().map(SideBySide::plainly).toList();
            actual = actual.stream().map(SideBySide::plainly).toList();
        }
        assertWithMessage("%s", arguments).that(actual).isEqualTo(expected);
    }

    /** Both run the write, report the same and leave the same rows, which differ from those before. */
    void writeAlike(Map<String, ?> arguments) throws SQLException {
        List<String> before = takeRows();
        String report = succeed(dbx, QUERY, arguments).split("\n\nServer messages", -1)[0];
        List<String> after = takeRows();
        assertThat(after).isNotEqualTo(before);
        assertThat(succeed(sample, QUERY, arguments)).isEqualTo(report);
        assertThat(takeRows()).isEqualTo(after);
    }

    void block(String tool, Map<String, ?> arguments) throws SQLException {
        assertBlocked(tool, arguments);
        assertRefused(tool, arguments);
    }

    /** A deliberate difference: the sample refuses what DBX runs. */
    void refuseOnlyHere(String difference, String tool, Map<String, ?> arguments) throws Exception {
        assertListed(difference);
        succeed(dbx, tool, arguments);
        assertRefused(tool, arguments);
    }

    /** A deliberate difference: the sample runs a read that DBX takes for a write. */
    void runOnlyHere(String difference, Map<String, ?> arguments) throws Exception {
        assertListed(difference);
        assertBlocked(QUERY, arguments);
        List<String> before = takeRows();
        assertThat(Agent.rows(succeed(sample, QUERY, arguments))).isNotEmpty();
        assertThat(takeRows()).isEqualTo(before);
    }

    /** A deliberate difference in what is shown. */
    void differ(String difference, String tool, Map<String, ?> arguments, String inDbx, String here)
            throws IOException {
        assertListed(difference);
        String theirs = succeed(dbx, tool, arguments);
        String ours = succeed(sample, tool, arguments);
        assertThat(theirs).contains(inDbx);
        assertThat(ours).contains(here);
        assertThat(theirs.contains(here) && ours.contains(inDbx)).isFalse();
    }

    static String succeed(Agent agent, String tool, Map<String, ?> arguments) {
        Answer answer = agent.ask(tool, arguments);
        assertWithMessage("%s: %s", arguments, answer.text())
                .that(answer.failed())
                .isFalse();
        return answer.text();
    }

    private void assertBlocked(String tool, Map<String, ?> arguments) {
        Answer answer = dbx.ask(tool, arguments);
        assertWithMessage("DBX blocks %s: %s", arguments, answer)
                .that(answer.failed() && BLOCKED.matcher(answer.text()).find())
                .isTrue();
    }

    private void assertRefused(String tool, Map<String, ?> arguments) throws SQLException {
        takeRows();
        List<String> before = takeRows();
        Answer answer = sample.ask(tool, arguments);
        assertWithMessage("%s", arguments).that(answer.text()).containsMatch("^Refused|not found\\.|is turned off");
        assertThat(answer.failed()).isTrue();
        assertThat(takeRows()).isEqualTo(before);
    }

    private static void assertListed(String difference) throws IOException {
        assertWithMessage("the README lists %s", difference)
                .that(Files.readString(Path.of("README.md")).contains("\n| " + difference + " |"))
                .isTrue();
    }

    /** Returns the rows that writes aim at, and puts the usual ones back. */
    private List<String> takeRows() throws SQLException {
        List<String> rows = new ArrayList<>();
        for (TestDatabase database : databases) {
            rows.addAll(database.values("SELECT * FROM t ORDER BY id"));
            database.run("DELETE FROM t", "INSERT INTO t VALUES (1, 'a'), (2, 'b'), (3, NULL)");
        }
        return rows;
    }

    /** DBX answers with a table, or with a list of "name (type) -- comment". */
    private static List<List<String>> dbxValues(String text) {
        if (text.startsWith("- ")) {
            return text.lines()
                    .map(line -> List.of(line.substring(2).split(" \\(|\\)( -- )?", 0)))
                    .toList();
        }
        return Agent.rows(String.join(
                "\n", text.lines().filter(line -> line.startsWith("|")).toList()));
    }

    /** The lines of a plan keep their indentation here by being quoted. In DBX's table it merges with the padding. */
    private static String unindented(String cell) {
        return cell.startsWith("\" ") ? Agent.JSON.readValue(cell, String.class).strip() : cell;
    }

    /** In a description, DBX has NULL for no default, VIEW for no comment, and an underscore in a type of table. */
    private static List<String> plainly(List<String> row) {
        return Stream.concat(row.stream().limit(2), row.stream().skip(2).filter(cell -> !cell.matches("|NULL|VIEW")))
                .map(cell -> cell.replace("MATERIALIZED_", "MATERIALIZED "))
                .toList();
    }

    @Override
    public void close() {
        dbx.close();
        sample.close();
    }
}
