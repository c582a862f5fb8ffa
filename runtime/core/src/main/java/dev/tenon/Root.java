package dev.tenon;

import org.jspecify.annotations.Nullable;

/**
 * A folder or file that the client invites the server to work in.
 *
 * @param uri a {@code file:} URI
 * @param name what the client calls it
 */
public record Root(String uri, @Nullable String name) {}
