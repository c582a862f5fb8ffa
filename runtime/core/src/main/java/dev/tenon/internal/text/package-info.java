/** Work on a client's text that must stay bounded: spelling hints and regex matching. */
@NullMarked
package dev.tenon.internal.text;

import org.jspecify.annotations.NullMarked;
