package dev.tenon.internal.version;

/** The runtime's version, which the processor reads from the class path and compares with its own. */
public final class Version {
    public static final String VALUE = "0.1.0-SNAPSHOT";

    private Version() {}
}
