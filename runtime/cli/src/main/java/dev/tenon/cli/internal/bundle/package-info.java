/** The {@code bundle} command: packs a server's jar with a Java runtime as an MCP Bundle, and tries the result. */
@NullMarked
package dev.tenon.cli.internal.bundle;

import org.jspecify.annotations.NullMarked;
