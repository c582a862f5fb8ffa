package dev.tenon.samples.dbx.table;

import java.util.ArrayList;
import java.util.List;

/** Gathers rows for as long as their table stays small enough for a model to read. */
public final class Page {
    public static final int MAX_CHARACTERS = 250_000;

    private final List<Cell> columns;
    private final List<List<Cell>> rows = new ArrayList<>();
    private final int[] widths;

    /** What the cells have beyond the width to which a column is padded. */
    private long overhang;

    public Page(List<Cell> columns) {
        this.columns = fitted(columns, MAX_CHARACTERS / 8);
        this.widths = new int[columns.size()];
        measure(this.columns);
    }

    /** Returns false if there is no room for the row. There is always room for a first one, with its cells cut shorter. */
    public boolean add(List<Cell> row) {
        List<Cell> cells = rows.isEmpty() ? fitted(row, MAX_CHARACTERS / 2) : row;
        if (measure(cells) > MAX_CHARACTERS && !rows.isEmpty()) {
            return false;
        }
        rows.add(cells);
        return true;
    }

    public Table table() {
        return new Table(columns, rows);
    }

    /** Returns the table's length with this row, its heading and the rule below that. */
    private long measure(List<Cell> row) {
        long line = "|\n".length();
        for (int i = 0; i < widths.length; i++) {
            widths[i] = Table.widened(widths[i], row.get(i));
            overhang += Math.max(0, row.get(i).markdown().length() - widths[i]);
            line += widths[i] + " | ".length();
        }
        return line * (rows.size() + 3) + overhang;
    }

    private static List<Cell> fitted(List<Cell> row, int room) {
        List<Cell> cells = row;
        for (int limit = Cell.MAX_CHARACTERS / 2; limit >= 10 && length(cells) > room; limit /= 2) {
            int shorter = limit;
            cells = row.stream().map(cell -> cell.cutTo(shorter)).toList();
        }
        return cells;
    }

    private static long length(List<Cell> cells) {
        return cells.stream().mapToLong(cell -> cell.markdown().length()).sum();
    }
}
