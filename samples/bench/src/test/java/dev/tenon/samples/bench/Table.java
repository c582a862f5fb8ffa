package dev.tenon.samples.bench;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Readings by row and column, each cell showing their median. */
final class Table {
    static final String PEAK = "Peak memory, MiB";

    private final String title;
    private final List<String> columns;
    private final Map<String, Map<String, List<Double>>> rows = new LinkedHashMap<>();

    Table(String title, String... columns) {
        this.title = title;
        this.columns = List.of(columns);
    }

    void add(String row, String column, double reading) {
        rows.computeIfAbsent(row, name -> new LinkedHashMap<>())
                .computeIfAbsent(column, name -> new ArrayList<>())
                .add(reading);
    }

    List<String> rows() {
        return List.copyOf(rows.keySet());
    }

    double median(String row, String column) {
        List<Double> sorted = rows.get(row).get(column).stream().sorted().toList();
        return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
    }

    /** To three digits at most, which is already more than repeats. */
    static String format(double value) {
        if (value < 10) {
            return String.format(Locale.ROOT, value < 1 ? "%.2f" : "%.1f", value);
        }
        double unit = Math.pow(10, Math.max(0, Math.floor(Math.log10(Math.max(value, 1))) - 2));
        return String.format(Locale.ROOT, "%,.0f", Math.round(value / unit) * unit);
    }

    String markdown() {
        StringBuilder text = new StringBuilder("| " + title + " | " + String.join(" | ", columns) + " |\n");
        text.append("|---|").append("--:|".repeat(columns.size())).append('\n');
        for (String row : rows()) {
            text.append("| ").append(row).append(" |");
            columns.forEach(column -> text.append(' ')
                    .append(rows.get(row).containsKey(column) ? format(median(row, column)) : "")
                    .append(" |"));
            text.append('\n');
        }
        return text.toString();
    }
}
