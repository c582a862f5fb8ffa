/** Runs one statement on a SQL warehouse, from submission to its last row. */
@NullMarked
package dev.tenon.samples.databricks.sql;

import org.jspecify.annotations.NullMarked;
