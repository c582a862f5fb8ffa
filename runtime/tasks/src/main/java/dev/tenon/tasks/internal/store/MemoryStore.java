package dev.tenon.tasks.internal.store;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Keeps tasks in the heap, up to a number of bytes. */
public final class MemoryStore implements TaskStore {
    private final long capacity;

    /** Oldest first. All have one lifetime, so that is also the order in which they expire. */
    private final Map<String, Task> tasks = new LinkedHashMap<>();

    private final Set<String> fetched = new LinkedHashSet<>();
    private final Map<String, Set<String>> fetchedByOwner = new HashMap<>();
    private final Map<String, Usage> usage = new HashMap<>();
    private long bytes;

    public MemoryStore(long capacity) {
        this.capacity = capacity;
    }

    @Override
    public boolean isShared() {
        return false;
    }

    @Override
    public synchronized void insert(Task task) {
        tasks.put(task.id(), task);
        count(task.owner(), 1, task.bytes());
    }

    @Override
    public synchronized Optional<Entry> find(String id) {
        return Optional.ofNullable(tasks.get(id)).map(task -> new Entry(task, fetched.contains(id), false));
    }

    @Override
    public synchronized boolean replace(Task next) {
        Task stored = tasks.get(next.id());
        if (stored == null || stored.revision() != next.revision() - 1) {
            return false;
        }
        tasks.put(next.id(), next);
        count(next.owner(), 0, next.bytes() - stored.bytes());
        return true;
    }

    @Override
    public synchronized void markFetched(String id) {
        Task task = tasks.get(id);
        if (task != null) {
            fetched.add(id);
            fetchedByOwner
                    .computeIfAbsent(task.owner(), any -> new LinkedHashSet<>())
                    .add(id);
        }
    }

    @Override
    public synchronized Usage usageOf(String owner) {
        return usage.getOrDefault(owner, Usage.NONE);
    }

    @Override
    public synchronized boolean deleteOldestFetched(String owner) {
        return deleteFirst(fetchedByOwner.getOrDefault(owner, Set.of()));
    }

    @Override
    public synchronized void deleteExpired(Instant now) {
        tasks.values().stream()
                .takeWhile(task -> !task.expiresAt().isAfter(now))
                .map(Task::id)
                .toList()
                .forEach(this::delete);
    }

    @Override
    public synchronized boolean makeRoomFor(long more) {
        while (bytes + more > capacity) {
            // What can never fit must not cost other callers their results.
            if (more > capacity || !deleteFirst(fetched)) {
                return false;
            }
        }
        return true;
    }

    private boolean deleteFirst(Set<String> ids) {
        if (ids.isEmpty()) {
            return false;
        }
        delete(ids.iterator().next());
        return true;
    }

    private void delete(String id) {
        Task task = requireNonNull(tasks.remove(id));
        fetched.remove(id);
        fetchedByOwner.computeIfPresent(task.owner(), (owner, ids) -> ids.remove(id) && ids.isEmpty() ? null : ids);
        count(task.owner(), -1, -task.bytes());
    }

    private void count(String owner, int moreTasks, long moreBytes) {
        bytes += moreBytes;
        if (usage.merge(owner, new Usage(moreTasks, moreBytes), Usage::plus).tasks() == 0) {
            usage.remove(owner);
        }
    }
}
