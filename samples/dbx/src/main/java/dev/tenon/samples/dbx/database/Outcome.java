package dev.tenon.samples.dbx.database;

import dev.tenon.samples.dbx.table.Table;

/** What a statement gave. */
public sealed interface Outcome {
    /** The first rows, and whether more followed. */
    record Rows(Table table, boolean more) implements Outcome {}

    /** A statement without a result. */
    record Affected(long rows) implements Outcome {}
}
