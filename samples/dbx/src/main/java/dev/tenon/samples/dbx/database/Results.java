package dev.tenon.samples.dbx.database;

import dev.tenon.samples.dbx.table.Cell;
import dev.tenon.samples.dbx.table.Table;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Turns what a statement gave into a table. */
final class Results {
    static final int MAX_ROWS = 100;

    private Results() {}

    /** Reads one row more than it keeps, and leaves the rest. */
    static Outcome first(Engine engine, Statement statement) throws SQLException {
        ResultSet rows = statement.getResultSet();
        return rows == null ? affected(statement) : firstRows(engine, rows);
    }

    /** Also passes over the rest: a failure can come with any row, and a write commits after the last. */
    static Outcome firstAndFinish(Engine engine, Statement statement) throws SQLException {
        ResultSet rows = statement.getResultSet();
        if (rows == null) {
            return affected(statement);
        }
        Outcome.Rows first = firstRows(engine, rows);
        boolean more = first.more();
        while (more) {
            more = rows.next();
        }
        return first;
    }

    /** Reads every row of a catalog query. */
    static Table allText(List<String> headings, ResultSet rows) throws SQLException {
        List<List<String>> all = new ArrayList<>();
        while (rows.next()) {
            List<String> row = new ArrayList<>();
            for (int column = 1; column <= headings.size(); column++) {
                row.add(Objects.toString(rows.getString(column), ""));
            }
            all.add(row);
        }
        return Table.ofText(headings, all);
    }

    private static Outcome affected(Statement statement) throws SQLException {
        return new Outcome.Affected(Math.max(0, statement.getLargeUpdateCount()));
    }

    private static Outcome.Rows firstRows(Engine engine, ResultSet rows) throws SQLException {
        List<String> columns = new ArrayList<>();
        for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
            columns.add(rows.getMetaData().getColumnLabel(column));
        }
        List<List<Cell>> kept = new ArrayList<>();
        while (kept.size() < MAX_ROWS && rows.next()) {
            List<Cell> row = new ArrayList<>();
            for (int column = 1; column <= columns.size(); column++) {
                row.add(engine.cell(rows, column));
            }
            kept.add(row);
        }
        return new Outcome.Rows(new Table(columns, kept), kept.size() == MAX_ROWS && rows.next());
    }
}
