package dev.tenon.samples.dbx.database;

import dev.tenon.samples.dbx.table.Table;

/** What a statement gave. */
public sealed interface Outcome {
    /** Why no further row is shown. */
    enum End {
        WHOLE,
        ROW_LIMIT,
        SIZE_LIMIT
    }

    /** The first rows. */
    record Rows(Table table, End end) implements Outcome {
        boolean more() {
            return end != End.WHOLE;
        }
    }

    /** A statement without a result. */
    record Affected(long rows) implements Outcome {}
}
