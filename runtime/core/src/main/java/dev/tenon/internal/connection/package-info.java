/** The seam that every transport sits on: bytes of JSON-RPC in, exactly one answer for each request out. */
@NullMarked
package dev.tenon.internal.connection;

import org.jspecify.annotations.NullMarked;
