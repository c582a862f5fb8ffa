/** The annotations and types that a server's author writes against. Start at {@link dev.tenon.McpServer}. */
@NullMarked
package dev.tenon;

import org.jspecify.annotations.NullMarked;
