/** What reading DBX's store and reading a database's catalog have in common. */
@NullMarked
package dev.tenon.samples.dbx.jdbc;

import org.jspecify.annotations.NullMarked;
