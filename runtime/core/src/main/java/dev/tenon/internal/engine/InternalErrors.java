package dev.tenon.internal.engine;

import dev.tenon.internal.log.Logs;
import java.util.HexFormat;
import java.util.concurrent.ThreadLocalRandom;

/** Keeps unexpected failures from the client, since their messages hold paths, queries and secrets. */
public final class InternalErrors {
    private InternalErrors() {}

    /** Logs the failure under a new reference, and returns the message for the client. */
    public static String report(String subject, Throwable failure) {
        String reference =
                HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextInt());
        try {
            Logs.runtime().error("{} failed (reference {})", subject, reference, failure);
        } catch (Throwable unprintable) {
            Logs.runtime().error("{} failed (reference {}) with {}", subject, reference, failure.getClass());
        }
        return "Internal error (reference " + reference + ")";
    }
}
