package dev.tenon.samples.databricks.sql;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a statement returned.
 *
 * @param rows each has one value for each column, in order. Values are text, so that numbers keep every digit.
 * @param truncated whether the statement has more rows than these
 * @param note why rows were cut, and how to get the rest
 */
public record QueryResult(
        List<Column> columns,
        List<List<@Nullable String>> rows,
        int rowCount,
        boolean truncated,
        @Nullable String note) {

    /** A column. Two may have the same name. */
    public record Column(String name, @Nullable String type) {}
}
