/** Serves a catalog at the newest revision, as features of the SDK's stateless server. */
@NullMarked
package dev.tenon.internal.engine;

import org.jspecify.annotations.NullMarked;
