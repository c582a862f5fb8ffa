/** Adds a server's own options and commands to its command line. */
@NullMarked
package dev.tenon.cli;

import org.jspecify.annotations.NullMarked;
