/** Wording helpers that compile-time and run-time errors share. */
@NullMarked
package dev.tenon.internal.text;

import org.jspecify.annotations.NullMarked;
