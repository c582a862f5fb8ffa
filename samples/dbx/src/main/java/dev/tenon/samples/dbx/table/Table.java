package dev.tenon.samples.dbx.table;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;

/** Rows under column names, which need not differ. */
public record Table(List<Cell> columns, List<List<Cell>> rows) {
    private static final int MIN_WIDTH = 3;

    /** One long cell must not pad every other row to its length. */
    private static final int MAX_WIDTH = 60;

    /** A table of names and descriptions, of which nothing is cut. */
    public static Table ofText(List<String> columns, List<List<String>> rows) {
        return new Table(cells(columns), rows.stream().map(Table::cells).toList());
    }

    /** Returns the Markdown, or the given text when there are no rows. */
    public String markdownOr(String empty) {
        return rows.isEmpty() ? empty : markdown();
    }

    /** Returns the padded Markdown, without a final newline. */
    public String markdown() {
        List<List<Cell>> lines = new ArrayList<>(rows);
        lines.add(0, columns);
        int[] widths = new int[columns.size()];
        for (List<Cell> line : lines) {
            Arrays.setAll(widths, i -> widened(widths[i], line.get(i)));
        }
        lines.add(1, cells(Arrays.stream(widths).mapToObj("-"::repeat).toList()));
        StringJoiner markdown = new StringJoiner("\n");
        lines.forEach(line -> markdown.add(padded(line, widths)));
        return markdown.toString();
    }

    /** Returns a column's width once it holds this cell too. */
    static int widened(int width, Cell cell) {
        return Math.min(
                MAX_WIDTH, Math.max(Math.max(MIN_WIDTH, width), cell.markdown().length()));
    }

    private static List<Cell> cells(List<String> texts) {
        return texts.stream().map(Cell::whole).toList();
    }

    private static String padded(List<Cell> cells, int[] widths) {
        StringJoiner line = new StringJoiner(" | ", "| ", " |");
        for (int i = 0; i < widths.length; i++) {
            String text = cells.get(i).markdown();
            line.add(text + " ".repeat(Math.max(0, widths[i] - text.length())));
        }
        return line.toString();
    }
}
