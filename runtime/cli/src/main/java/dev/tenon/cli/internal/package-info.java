/** The command line of every server, on picocli. */
@NullMarked
package dev.tenon.cli.internal;

import org.jspecify.annotations.NullMarked;
