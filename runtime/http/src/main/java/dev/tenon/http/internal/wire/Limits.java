package dev.tenon.http.internal.wire;

import java.time.Duration;

/** How much the server takes on at once, and how long a client may stall. */
public record Limits(int maxCalls, int maxStreams, Duration idleTimeout) {
    public static final Limits STANDARD = new Limits(256, 2048, Duration.ofSeconds(30));
}
