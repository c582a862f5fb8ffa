/** Serves one connection over the process's standard streams, and keeps everything else off them. */
@NullMarked
package dev.tenon.internal.stdio;

import org.jspecify.annotations.NullMarked;
