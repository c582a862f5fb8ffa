/** The server that the benchmark measures. */
@NullMarked
package dev.tenon.samples.bench;

import org.jspecify.annotations.NullMarked;
