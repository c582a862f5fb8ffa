package dev.tenon.processor.model;

/** Which way a value travels. A bean's setters matter on the way in, and its getters on the way out. */
public enum Direction {
    INPUT,
    OUTPUT
}
