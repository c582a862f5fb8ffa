package dev.tenon.samples.bench;

import com.google.errorprone.annotations.FormatMethod;
import java.util.List;
import java.util.Locale;

/** Draws columns of a table as bars, side by side, each from zero. */
final class Chart {
    private static final int NAMES_WIDTH = 170;
    private static final int PANEL_WIDTH = 250;
    private static final int LONGEST_BAR = 180;
    private static final int TOP = 56;
    private static final int ROW_HEIGHT = 24;

    record Panel(String column, String title, String hint) {}

    private Chart() {}

    static String svg(Table table, List<String> rows, List<Panel> panels) {
        StringBuilder svg = new StringBuilder(
                format("""
                <svg xmlns="http://www.w3.org/2000/svg" width="%1$d" height="%2$d" viewBox="0 0 %1$d %2$d" \
                font-family="sans-serif" font-size="13" fill="#1f2328">
                <rect width="100%%" height="100%%" fill="#fff"/>
                """, NAMES_WIDTH + panels.size() * PANEL_WIDTH, TOP + rows.size() * ROW_HEIGHT + 8));
        for (int row = 0; row < rows.size(); row++) {
            svg.append(text(NAMES_WIDTH - 10, TOP + row * ROW_HEIGHT + 13, " text-anchor=\"end\"", rows.get(row)));
        }
        for (int index = 0; index < panels.size(); index++) {
            Panel panel = panels.get(index);
            int left = NAMES_WIDTH + index * PANEL_WIDTH;
            svg.append(text(left, 22, " font-weight=\"bold\"", panel.title()));
            svg.append(text(left, 40, " fill=\"#59636e\"", panel.hint()));
            double most = rows.stream()
                    .mapToDouble(row -> table.median(row, panel.column()))
                    .max()
                    .orElseThrow();
            for (int row = 0; row < rows.size(); row++) {
                double value = table.median(rows.get(row), panel.column());
                int width = (int) Math.round(LONGEST_BAR * value / most);
                int top = TOP + row * ROW_HEIGHT;
                String colour = rows.get(row).startsWith("Tenon") ? "#0969da" : "#afb8c1";
                svg.append(format(
                        "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"17\" fill=\"%s\"/>\n",
                        left, top, width, colour));
                svg.append(text(left + width + 6, top + 13, "", Table.format(value)));
            }
        }
        return svg.append("</svg>\n").toString();
    }

    private static String text(int x, int y, String attributes, String text) {
        return format("<text x=\"%d\" y=\"%d\"%s>%s</text>\n", x, y, attributes, text);
    }

    @FormatMethod
    private static String format(String template, Object... values) {
        return String.format(Locale.ROOT, template, values);
    }
}
