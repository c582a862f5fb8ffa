package dev.tenon.samples.proxy.http;

/** A place in an event stream, which outlives the connection that it was read from. */
public final class Cursor {
    private String lastEventId = "";
    private long retryMillis = 250;

    public boolean canResume() {
        return !lastEventId.isEmpty();
    }

    public String lastEventId() {
        return lastEventId;
    }

    /** Waits as long as the server asked before reconnecting, and longer with each failure in a row. */
    public void pause(int failures) throws InterruptedException {
        Thread.sleep(Math.max(retryMillis, Math.min(30_000, 100L << Math.min(failures, 10))));
    }

    void passed(String eventId) {
        // An id that cannot be a header's value cannot be resumed from.
        lastEventId = eventId.matches("[\\x20-\\x7E]*") ? eventId : "";
    }

    void retryAfter(String millis) {
        if (millis.matches("\\d{1,9}")) {
            retryMillis = Long.parseLong(millis);
        }
    }
}
