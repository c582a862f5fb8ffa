/** One view of Java declarations, whichever compiler runs and whether they come from source or from a jar. */
@NullMarked
package dev.tenon.processor.source;

import org.jspecify.annotations.NullMarked;
