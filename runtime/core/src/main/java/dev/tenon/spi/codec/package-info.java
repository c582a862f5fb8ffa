/**
 * The pieces that generated decoders and encoders are put together from. The processor runs the same decoders to check
 * default values, so a default that compiles also decodes.
 */
@NullMarked
package dev.tenon.spi.codec;

import org.jspecify.annotations.NullMarked;
