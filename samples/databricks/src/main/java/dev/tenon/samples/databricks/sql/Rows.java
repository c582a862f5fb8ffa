package dev.tenon.samples.databricks.sql;

import static java.util.Objects.requireNonNullElse;

import com.databricks.sdk.service.sql.ResultData;
import com.databricks.sdk.service.sql.ResultManifest;
import com.databricks.sdk.service.sql.ResultSchema;
import com.databricks.sdk.service.sql.StatementExecutionAPI;
import com.databricks.sdk.service.sql.StatementResponse;
import dev.tenon.ToolException;
import dev.tenon.samples.databricks.sql.QueryResult.Column;
import dev.tenon.samples.databricks.workspace.Pages;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects the rows of a statement that succeeded. */
final class Rows {
    /** More than a model can read, and far from the 25 MiB at which Databricks fails the statement. */
    static final long MAX_BYTES = 1_000_000;

    private Rows() {}

    static QueryResult read(StatementExecutionAPI api, StatementResponse statement, long limit) {
        ResultManifest manifest = requireNonNullElse(statement.getManifest(), new ResultManifest());
        long total = requireNonNullElse(manifest.getTotalRowCount(), 0L);
        List<List<@Nullable String>> rows = new ArrayList<>();
        ResultData chunk = statement.getResult();
        Long next = total > 0 ? 0L : null;
        if (chunk != null) {
            next = append(chunk, rows);
        }
        while (next != null && rows.size() <= limit) {
            next = append(api.getStatementResultChunkN(statement.getStatementId(), next), rows);
        }
        if (rows.size() < Math.min(total, limit)) {
            throw new ToolException("Databricks sent only " + rows.size() + " of " + total + " rows.");
        }
        boolean truncated = rows.size() > limit || Boolean.TRUE.equals(manifest.getTruncated());
        int count = (int) Math.min(rows.size(), limit);
        return new QueryResult(
                columns(manifest), rows.subList(0, count), count, truncated, truncated ? note(count, limit) : null);
    }

    /** Returns the index of the next chunk. */
    private static @Nullable Long append(ResultData chunk, List<List<@Nullable String>> rows) {
        Pages.orEmpty(chunk.getDataArray()).forEach(row -> rows.add(new ArrayList<>(row)));
        return chunk.getNextChunkIndex();
    }

    private static List<Column> columns(ResultManifest manifest) {
        return Pages.orEmpty(requireNonNullElse(manifest.getSchema(), new ResultSchema())
                        .getColumns())
                .map(column -> new Column(requireNonNullElse(column.getName(), ""), column.getTypeText()))
                .toList();
    }

    private static String note(int count, long limit) {
        return count == limit
                ? "There are more rows than the limit of " + limit + ". Filter or aggregate, or raise limit."
                : "Only " + count + " rows fit in " + MAX_BYTES
                        + " bytes. Select fewer or shorter columns, or fewer rows.";
    }
}
