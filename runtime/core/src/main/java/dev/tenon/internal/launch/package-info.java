/** A server's life: loading ahead, choosing between the command line and a transport, and shutting down in order. */
@NullMarked
package dev.tenon.internal.launch;

import org.jspecify.annotations.NullMarked;
