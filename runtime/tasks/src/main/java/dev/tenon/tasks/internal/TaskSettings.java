package dev.tenon.tasks.internal;

import dev.tenon.tasks.internal.store.JdbcStore;
import dev.tenon.tasks.internal.store.MemoryStore;
import dev.tenon.tasks.internal.store.TaskStore;
import dev.tenon.tasks.internal.store.Usage;
import java.time.Duration;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** See {@link dev.tenon.tasks.Tasks}. Without a database, tasks are kept in memory. */
public record TaskSettings(@Nullable DataSource database, Duration lifetime, Usage limit, Duration lease) {
    public static final TaskSettings DEFAULTS =
            new TaskSettings(null, Duration.ofHours(24), new Usage(1000, 64 << 20), Duration.ofSeconds(10));

    private static final long MEMORY_BYTES = Runtime.getRuntime().maxMemory() / 8;

    public TaskSettings {
        requireWithinAYear("lifetime", lifetime);
        requireWithinAYear("lease", lease);
        if (limit.tasks() < 1 || limit.bytes() < 1) {
            throw new IllegalArgumentException("The limits for a caller must be positive, got " + limit.tasks()
                    + " tasks and " + limit.bytes() + " bytes");
        }
    }

    private static void requireWithinAYear(String name, Duration time) {
        if (time.compareTo(Duration.ofSeconds(1)) < 0 || time.compareTo(Duration.ofDays(366)) > 0) {
            throw new IllegalArgumentException("A task's " + name + " must be from a second to a year, got " + time);
        }
    }

    public TaskSettings withDatabase(DataSource database) {
        return new TaskSettings(database, lifetime, limit, lease);
    }

    public TaskSettings withLifetime(Duration lifetime) {
        return new TaskSettings(database, lifetime, limit, lease);
    }

    public TaskSettings withLimit(Usage limit) {
        return new TaskSettings(database, lifetime, limit, lease);
    }

    public TaskSettings withLease(Duration lease) {
        return new TaskSettings(database, lifetime, limit, lease);
    }

    /** What one caller may have. In a small heap that is less than was set, so that one caller cannot shut the others out. */
    Usage limitPerCaller() {
        return database == null ? new Usage(limit.tasks(), Math.min(limit.bytes(), MEMORY_BYTES / 2)) : limit;
    }

    /** Returns a new store, which connects at its first use. */
    public TaskStore openStore() {
        return database == null ? new MemoryStore(MEMORY_BYTES) : new JdbcStore(database, lease);
    }
}
