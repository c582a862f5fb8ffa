package dev.tenon.http.internal.endpoint;

import dev.tenon.internal.connection.Connection;
import java.util.Set;

/** One request's place among the {@link Traffic}, from when it is let in until it is released. */
final class Admission {
    final Connection connection;

    private final Runnable freeSlot;
    private final Set<Admission> live;
    private volatile boolean underWay;

    Admission(Connection connection, Runnable freeSlot, Set<Admission> live) {
        this.connection = connection;
        this.freeSlot = freeSlot;
        this.live = live;
    }

    /** Says that the response is watched and the connection has the message, so that a stop will find both. */
    void markUnderWay() {
        underWay = true;
    }

    boolean isUnderWay() {
        return underWay;
    }

    void release() {
        live.remove(this);
        freeSlot.run();
    }
}
