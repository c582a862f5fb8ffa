/** Declares the tools, and decides what SQL a connection may be sent. */
@NullMarked
package dev.tenon.samples.dbx.server;

import org.jspecify.annotations.NullMarked;
