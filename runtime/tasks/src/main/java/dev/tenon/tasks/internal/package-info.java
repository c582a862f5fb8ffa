/** Runs tasks and answers the extension's methods. Not API. */
@NullMarked
package dev.tenon.tasks.internal;

import org.jspecify.annotations.NullMarked;
