/**
 * What generated code calls. This package and those below it change between versions: only the processor of the same
 * version writes against them.
 */
@NullMarked
package dev.tenon.spi;

import org.jspecify.annotations.NullMarked;
