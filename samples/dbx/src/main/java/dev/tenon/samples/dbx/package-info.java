/** Starts the DBX jar: picks the read-only or the writable server and gives it DBX's folder. */
@NullMarked
package dev.tenon.samples.dbx;

import org.jspecify.annotations.NullMarked;
