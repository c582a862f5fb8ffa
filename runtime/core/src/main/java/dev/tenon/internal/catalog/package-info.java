/** Reads the catalog that the processor wrote: what a server offers, and which generated class serves it. */
@NullMarked
package dev.tenon.internal.catalog;

import org.jspecify.annotations.NullMarked;
