/** Gives a {@code @Pattern} one meaning in a host's JavaScript and in the server's Java. */
@NullMarked
package dev.tenon.processor.regex;

import org.jspecify.annotations.NullMarked;
