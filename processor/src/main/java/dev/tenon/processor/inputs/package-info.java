/** Tells a build whether the files that a step read have changed since. It needs only the JDK. */
@NullMarked
package dev.tenon.processor.inputs;

import org.jspecify.annotations.NullMarked;
