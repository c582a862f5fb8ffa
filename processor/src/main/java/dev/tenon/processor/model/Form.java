package dev.tenon.processor.model;

/**
 * A record that the user fills in.
 *
 * @param className as {@link Class#getName} gives it
 * @param types the table of the package in which its decoder is generated
 */
public record Form(String className, ValueType.Reference type, TypeTable types) {}
