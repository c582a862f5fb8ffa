/** A lending library, as a Spring Boot service that was written for Spring AI. */
@NullMarked
package dev.tenon.samples.library;

import org.jspecify.annotations.NullMarked;
