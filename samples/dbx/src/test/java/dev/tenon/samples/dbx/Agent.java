package dev.tenon.samples.dbx;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.json.JsonMapper;

/** Calls the tools, either {@link InProcess} or in a {@link Child}. */
abstract class Agent implements AutoCloseable {
    static final JsonMapper JSON = new JsonMapper();
    static final Map<String, String> WRITES = Map.of("DBX_MCP_ALLOW_WRITES", "1");

    record Answer(boolean failed, String text) {}

    abstract Answer ask(String tool, Map<String, ?> arguments);

    @Override
    public abstract void close();

    /** Returns the text of a call that must succeed. The arguments are names and values in turn. */
    String call(String tool, String... arguments) {
        return text(tool, named(arguments), false);
    }

    /** Returns the text of a call that must fail. */
    String failure(String tool, String... arguments) {
        return text(tool, named(arguments), true);
    }

    String query(String connection, String sql) {
        return call("dbx_execute_query", "connection_name", connection, "sql", sql);
    }

    String failedQuery(String connection, String sql) {
        return failure("dbx_execute_query", "connection_name", connection, "sql", sql);
    }

    /** Returns the cells of a query's only row. */
    List<String> row(String connection, String sql) {
        List<List<String>> rows = rows(query(connection, sql));
        assertThat(rows).hasSize(1);
        return rows.get(0);
    }

    /** Returns the cells below a table's heading, as they are written. */
    static List<List<String>> rows(String markdown) {
        return markdown.lines()
                .skip(2)
                .takeWhile(line -> !line.isEmpty())
                .map(line -> Stream.of(line.substring(2, line.length() - 2).split(" \\| ", -1))
                        .map(String::strip)
                        .toList())
                .toList();
    }

    private String text(String tool, Map<String, String> arguments, boolean fails) {
        Answer answer = ask(tool, arguments);
        assertWithMessage("isError with %s", answer.text())
                .that(answer.failed())
                .isEqualTo(fails);
        return answer.text();
    }

    private static Map<String, String> named(String... arguments) {
        Map<String, String> named = new HashMap<>();
        for (int i = 0; i < arguments.length; i += 2) {
            named.put(arguments[i], arguments[i + 1]);
        }
        return named;
    }
}
