package dev.tenon.cli.internal;

import dev.tenon.Extension;

/** An object with picocli options. Holding it loads nothing of picocli. */
public record OwnOptions(Object annotated) implements Extension {}
