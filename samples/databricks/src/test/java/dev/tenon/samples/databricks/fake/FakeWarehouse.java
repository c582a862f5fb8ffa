package dev.tenon.samples.databricks.fake;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;

/** The Statement Execution API. It runs no SQL: a test says how each statement goes. */
public final class FakeWarehouse {
    public static final String ID = "abc123";
    public static final String SUBMIT = "POST /api/2.0/sql/statements";
    private static final int CHUNK_ROWS = 2;

    private final Map<String, Statement> bySql = new ConcurrentHashMap<>();
    private final Map<String, Statement> byId = new ConcurrentHashMap<>();

    /** A statement's script. It is pending when submitted, and each poll takes it to its next state. */
    public static final class Statement {
        public final String id = UUID.randomUUID().toString();
        public final CountDownLatch polled = new CountDownLatch(1);
        public final CountDownLatch cancelled = new CountDownLatch(1);

        private List<String> states = List.of("SUCCEEDED");
        private String afterCancel = "CANCELED";
        private List<String> columns = List.of();
        private List<List<String>> rows = List.of();
        private int rowsThatFit = Integer.MAX_VALUE;
        private int rowLimit;
        private int polls;

        /** The last one stays. */
        public Statement states(String... states) {
            this.states = List.of(states);
            return this;
        }

        public Statement afterCancel(String state) {
            afterCancel = state;
            return this;
        }

        public Statement returns(List<String> columns, List<List<String>> rows) {
            this.columns = columns;
            this.rows = rows;
            return this;
        }

        /** Returns the numbers from 1 to this one. */
        public Statement counts(int last) {
            return returns(
                    List.of("n"),
                    IntStream.rangeClosed(1, last)
                            .mapToObj(n -> List.of("" + n))
                            .toList());
        }

        /** As if the byte limit came after so many rows. */
        public Statement fitting(int rows) {
            rowsThatFit = rows;
            return this;
        }

        private int total() {
            return Math.min(rows.size(), Math.min(rowLimit, rowsThatFit));
        }

        private Map<String, Object> poll() {
            polled.countDown();
            String state = cancelled.getCount() == 0 ? afterCancel : states.get(Math.min(polls++, states.size() - 1));
            Map<String, Object> status = new HashMap<>(Map.of("state", state));
            Map<String, Object> response = new HashMap<>(Map.of("statement_id", id, "status", status));
            if (state.equals("FAILED")) {
                status.put("sql_state", "42P01");
                status.put(
                        "error", Map.of("error_code", "BAD_REQUEST", "message", "[TABLE_OR_VIEW_NOT_FOUND] No `t`."));
            } else if (state.equals("SUCCEEDED")) {
                List<Map<String, String>> schema = columns.stream()
                        .map(name -> Map.of("name", name, "type_text", "DECIMAL(38,9)"))
                        .toList();
                response.put(
                        "manifest",
                        Map.of(
                                "schema",
                                schema.isEmpty() ? Map.of() : Map.of("columns", schema),
                                "total_row_count",
                                total(),
                                "truncated",
                                total() < rows.size()));
                if (total() > 0) {
                    response.put("result", chunk(0));
                }
            }
            return response;
        }

        private Map<String, Object> chunk(int index) {
            int end = Math.min(total(), (index + 1) * CHUNK_ROWS);
            Map<String, Object> chunk = new HashMap<>(
                    Map.of("chunk_index", index, "data_array", new ArrayList<>(rows.subList(index * CHUNK_ROWS, end))));
            if (end < total()) {
                chunk.put("next_chunk_index", index + 1);
            }
            return chunk;
        }
    }

    public Statement expect(String sql) {
        Statement statement = new Statement();
        bySql.put(sql, statement);
        return statement;
    }

    synchronized Reply answer(Call call) {
        if (call.line().equals(SUBMIT)) {
            return submit(call);
        }
        String[] path = call.line().replaceFirst(".*/statements/", "").split("/", -1);
        Statement statement = byId.get(path[0]);
        if (path.length == 1) {
            return Reply.ok(statement.poll());
        }
        if (path[1].equals("cancel")) {
            statement.cancelled.countDown();
            return Reply.ok(Map.of());
        }
        return Reply.ok(statement.chunk(Integer.parseInt(path[3])));
    }

    private Reply submit(Call call) {
        if (!call.json().path("warehouse_id").asString("").equals(ID)) {
            return Reply.error(404, "NOT_FOUND", "The warehouse was not found.");
        }
        Statement statement = bySql.get(call.json().path("statement").asString());
        if (statement == null || !call.json().path("wait_timeout").asString().matches("(0|[5-9]|[1-4]\\d|50)s")) {
            return Reply.error(400, "INVALID_PARAMETER_VALUE", "Not expected: " + call.body());
        }
        statement.rowLimit = call.json().path("row_limit").asInt(Integer.MAX_VALUE);
        byId.put(statement.id, statement);
        return Reply.ok(Map.of("statement_id", statement.id, "status", Map.of("state", "PENDING")));
    }
}
