/** The {@code contract} command: prints what callers rely on, and finds the changes that would break them. */
@NullMarked
package dev.tenon.cli.internal.contract;

import org.jspecify.annotations.NullMarked;
