/** Sends {@code System.Logger} and SLF4J to stderr, unless the application brings its own SLF4J provider. */
@NullMarked
package dev.tenon.internal.log;

import org.jspecify.annotations.NullMarked;
