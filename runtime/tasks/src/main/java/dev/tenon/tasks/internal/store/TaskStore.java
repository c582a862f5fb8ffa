package dev.tenon.tasks.internal.store;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Keeps tasks, and knows nothing of their rules. Any thread may call it, and each method may block. */
public interface TaskStore extends AutoCloseable {
    /**
     * A task as it is stored.
     *
     * @param fetched whether its caller has seen how it ended
     * @param abandoned whether it is unfinished, and the lease of the process that ran it has run out
     */
    record Entry(Task task, boolean fetched, boolean abandoned) {}

    /** Whether other processes change it too. */
    boolean isShared();

    /** Adds a task that this process runs. */
    void insert(Task task);

    Optional<Entry> find(String id);

    /** Stores a task's next revision, and returns false if the one before it is no longer the stored one. */
    boolean replace(Task next);

    void markFetched(String id);

    Usage usageOf(String owner);

    /** Deletes the oldest of an owner's fetched tasks, and returns whether there was one. */
    boolean deleteOldestFetched(String owner);

    void deleteExpired(Instant now);

    /** Returns whether the store as a whole can take more bytes. It may delete fetched tasks for them. */
    default boolean makeRoomFor(long bytes) {
        return true;
    }

    /** Returns the revision of each of these tasks that is stored and not abandoned. Only a shared store is asked. */
    default Map<String, Long> revisionsOf(List<String> ids) {
        return Map.of();
    }

    /** Says that this process still runs its unfinished tasks. Only a shared store is told. */
    default void renewLeases() {}

    @Override
    default void close() {}
}
