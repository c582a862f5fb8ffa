/** A task's state, and the places where it is kept. Not API. */
@NullMarked
package dev.tenon.tasks.internal.store;

import org.jspecify.annotations.NullMarked;
