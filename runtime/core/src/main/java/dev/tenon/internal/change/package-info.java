/** Carries change notices to the clients that listen for them. */
@NullMarked
package dev.tenon.internal.change;

import org.jspecify.annotations.NullMarked;
