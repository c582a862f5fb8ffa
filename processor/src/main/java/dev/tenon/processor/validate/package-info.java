/** The checks that need a whole server, and so cannot be made while one declaration is read. */
@NullMarked
package dev.tenon.processor.validate;

import org.jspecify.annotations.NullMarked;
