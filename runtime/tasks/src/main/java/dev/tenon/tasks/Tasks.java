package dev.tenon.tasks;

import static java.util.Objects.requireNonNull;

import dev.tenon.Extension;
import dev.tenon.tasks.internal.TaskSettings;
import dev.tenon.tasks.internal.store.TaskStore;
import dev.tenon.tasks.internal.store.Usage;
import java.time.Duration;
import java.time.Instant;
import javax.sql.DataSource;

/**
 * Where a server keeps its tasks, and their limits. Pass it to the builder's {@code with}. A server without one uses
 * {@link #inMemory()}.
 */
public final class Tasks implements Extension {
    private final TaskSettings settings;

    private Tasks(TaskSettings settings) {
        this.settings = settings;
    }

    /** Keeps tasks in this process, until it ends. */
    public static Tasks inMemory() {
        return new Tasks(TaskSettings.DEFAULTS);
    }

    /**
     * Keeps tasks in a database: PostgreSQL, which replicas can share, or SQLite on one machine. The tables are made at
     * first use.
     */
    public static Tasks storedIn(DataSource database) {
        return new Tasks(TaskSettings.DEFAULTS.withDatabase(requireNonNull(database, "database")));
    }

    /** How long after its start a task is forgotten, and stopped if it still runs. The default is 24 hours. */
    public Tasks withLifetime(Duration lifetime) {
        return new Tasks(settings.withLifetime(lifetime));
    }

    /**
     * How many tasks one caller may have, and how many bytes their requests, answers and results may take. Those whose outcome
     * the caller has fetched make room for new ones. The defaults are 1,000 and 64 MiB.
     */
    public Tasks withLimitPerCaller(int tasks, long bytes) {
        return new Tasks(settings.withLimit(new Usage(tasks, bytes)));
    }

    /**
     * How long a process that runs a task may be silent before another, or its successor, ends the task as failed. The
     * default is 10 seconds.
     */
    public Tasks withLease(Duration lease) {
        return new Tasks(settings.withLease(lease));
    }

    /** Opens the database now and makes its tables, so that a wrong one stops the start and not the first task. */
    public Tasks verified() {
        try (TaskStore store = settings.openStore()) {
            store.deleteExpired(Instant.EPOCH);
        }
        return this;
    }

    @Override
    public void register(Registry registry) {
        registry.add(TaskSettings.class, settings);
    }
}
