package dev.tenon;

import java.util.function.Predicate;

/** Tells this process's listening clients that something changed. Any thread may use it at any time; it never blocks. */
public interface Changes {
    /** Tells the subscribers of a URI to read it again. */
    default void resourceUpdated(String uri) {
        resourceUpdated(uri, caller -> true);
    }

    /** Tells only those subscribers of a URI who may know that it changed. */
    void resourceUpdated(String uri, Predicate<Caller> audience);

    /** Tells clients to list the resources again. */
    void resourceListChanged();

    /** Tells clients to list the tools again. */
    void toolListChanged();

    /** Tells clients to list the prompts again. */
    void promptListChanged();
}
