package dev.tenon.http.internal.wire;

import java.time.Duration;

/** How much the server takes on at once, and how long a client may stall. */
public record Limits(int maxCalls, int maxStreams, Duration idleTimeout) {}
