package dev.tenon.samples.dbx.database;

import dev.tenon.samples.dbx.table.Cell;
import dev.tenon.samples.dbx.table.Page;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** Turns what a statement gave into a table. */
final class Results {
    private Results() {}

    /** Reads one row more than it keeps, and leaves the rest. */
    static Outcome first(Engine engine, Statement statement, int maxRows) throws SQLException {
        ResultSet rows = statement.getResultSet();
        return rows == null ? affected(statement) : firstRows(engine, rows, maxRows);
    }

    /** Also passes over the rest: a failure can come with any row, and a write commits after the last. */
    static Outcome firstAndFinish(Engine engine, Statement statement, int maxRows) throws SQLException {
        ResultSet rows = statement.getResultSet();
        if (rows == null) {
            return affected(statement);
        }
        Outcome.Rows first = firstRows(engine, rows, maxRows);
        boolean more = first.more();
        while (more) {
            more = rows.next();
        }
        return first;
    }

    private static Outcome affected(Statement statement) throws SQLException {
        return new Outcome.Affected(Math.max(0, statement.getLargeUpdateCount()));
    }

    private static Outcome.Rows firstRows(Engine engine, ResultSet rows, int maxRows) throws SQLException {
        List<Cell> columns = new ArrayList<>();
        for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
            columns.add(Cell.of(rows.getMetaData().getColumnLabel(column)));
        }
        Page page = new Page(columns);
        for (int kept = 0; kept < maxRows; kept++) {
            if (!rows.next()) {
                return new Outcome.Rows(page.table(), Outcome.End.WHOLE);
            }
            List<Cell> row = new ArrayList<>();
            for (int column = 1; column <= columns.size(); column++) {
                row.add(engine.cell(rows, column));
            }
            if (!page.add(row)) {
                return new Outcome.Rows(page.table(), Outcome.End.SIZE_LIMIT);
            }
        }
        return new Outcome.Rows(page.table(), rows.next() ? Outcome.End.ROW_LIMIT : Outcome.End.WHOLE);
    }
}
