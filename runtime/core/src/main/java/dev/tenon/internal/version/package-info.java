/** The version. Processors of every version look for it here, so the class can never move. */
@NullMarked
package dev.tenon.internal.version;

import org.jspecify.annotations.NullMarked;
