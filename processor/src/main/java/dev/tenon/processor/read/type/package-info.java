/** Reads Java types into the type model. {@link dev.tenon.processor.read.type.TypeReader} is the way in. */
@NullMarked
package dev.tenon.processor.read.type;

import org.jspecify.annotations.NullMarked;
