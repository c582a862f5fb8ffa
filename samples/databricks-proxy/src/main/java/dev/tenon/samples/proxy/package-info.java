/** The proxy's command line. */
@NullMarked
package dev.tenon.samples.proxy;

import org.jspecify.annotations.NullMarked;
