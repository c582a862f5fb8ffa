/** One of everything that a server can do, under the names that the conformance suite calls. */
@NullMarked
package dev.tenon.samples.everything;

import org.jspecify.annotations.NullMarked;
