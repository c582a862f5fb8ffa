/** The annotation processor. {@link dev.tenon.processor.McpProcessor} maps the packages below. */
@NullMarked
package dev.tenon.processor;

import org.jspecify.annotations.NullMarked;
