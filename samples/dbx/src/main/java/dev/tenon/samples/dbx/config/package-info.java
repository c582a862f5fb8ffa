/** Reads what DBX has saved: connections, passwords and its policy for agents. */
@NullMarked
package dev.tenon.samples.dbx.config;

import org.jspecify.annotations.NullMarked;
