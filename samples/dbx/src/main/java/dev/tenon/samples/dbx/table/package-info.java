/** Writes values as a Markdown table from which they can be read back exactly. */
@NullMarked
package dev.tenon.samples.dbx.table;

import org.jspecify.annotations.NullMarked;
