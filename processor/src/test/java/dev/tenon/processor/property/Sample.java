package dev.tenon.processor.property;

/**
 * One value, spelled independently as Java and as JSON.
 *
 * @param json maps, lists and scalars, or null for an absent value
 */
record Sample(String java, Object json) {}
