/** Immutable records of a server and its types. The schemas, the decoders and the encoders are all written from these. */
@NullMarked
package dev.tenon.processor.model;

import org.jspecify.annotations.NullMarked;
