/** Converts between JSON and the SDK's records, without loading databind on the way to a first call. */
@NullMarked
package dev.tenon.internal.mapper;

import org.jspecify.annotations.NullMarked;
