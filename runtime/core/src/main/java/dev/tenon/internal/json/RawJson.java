package dev.tenon.internal.json;

/** JSON text that {@link Trees#write} embeds as it is. */
public record RawJson(String text) {}
