/** Runs one statement on one fresh connection, bounded in time and rows. */
@NullMarked
package dev.tenon.samples.dbx.database;

import org.jspecify.annotations.NullMarked;
