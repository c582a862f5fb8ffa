/** Talks to the running DBX desktop app. */
@NullMarked
package dev.tenon.samples.dbx.desktop;

import org.jspecify.annotations.NullMarked;
