package dev.tenon.spi.server;

/** An extension registers this where a container closes the server, so that a test's client leaves it open for the next. */
public enum ServerOwner {
    CONTAINER
}
