/** Says, by dialect, whether a text is exactly one SQL statement and plainly a read. */
@NullMarked
package dev.tenon.samples.sqlguard;

import org.jspecify.annotations.NullMarked;
