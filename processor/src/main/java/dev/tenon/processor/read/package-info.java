/** Reads annotated classes into the model. {@link dev.tenon.processor.read.ServerReader} is the way in. */
@NullMarked
package dev.tenon.processor.read;

import org.jspecify.annotations.NullMarked;
