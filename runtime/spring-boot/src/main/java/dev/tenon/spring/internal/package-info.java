/** The auto-configuration. Each optional library has a configuration class of its own, which loads only beside that library. */
@NullMarked
package dev.tenon.spring.internal;

import org.jspecify.annotations.NullMarked;
