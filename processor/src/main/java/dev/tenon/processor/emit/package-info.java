/** Writes Java source from a valid model. {@link dev.tenon.processor.emit.SourceWriter} is the way in. */
@NullMarked
package dev.tenon.processor.emit;

import org.jspecify.annotations.NullMarked;
