/** Resource URI templates, checked by the processor and matched by the engine. */
@NullMarked
package dev.tenon.internal.uri;

import org.jspecify.annotations.NullMarked;
