package dev.tenon.samples.databricks.workspace;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * The newest forwarded token of each user who has a task running. A task can outlast the token that began it, but each
 * poll of its client brings a current one. A token is forgotten when its user's last task ends.
 */
final class LatestTokens {
    private static final class Entry {
        volatile String token = "";
        int tasks;
    }

    private final Map<String, Entry> byUser = new HashMap<>();

    synchronized void offer(String user, String token) {
        Entry entry = byUser.get(user);
        if (entry != null) {
            entry.token = token;
        }
    }

    /** Runs the work with a source of this user's newest token. */
    <T> T during(String user, String first, Function<Supplier<String>, T> work) {
        Entry entry = enter(user, first);
        try {
            return work.apply(() -> entry.token);
        } finally {
            leave(user, entry);
        }
    }

    private synchronized Entry enter(String user, String token) {
        Entry entry = byUser.computeIfAbsent(user, key -> new Entry());
        entry.token = token;
        entry.tasks++;
        return entry;
    }

    private synchronized void leave(String user, Entry entry) {
        if (--entry.tasks == 0) {
            byUser.remove(user);
        }
    }
}
