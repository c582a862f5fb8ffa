package dev.tenon.tasks.internal.store;

/** A number of tasks, and the bytes that they take. */
public record Usage(long tasks, long bytes) {
    static final Usage NONE = new Usage(0, 0);

    public Usage plus(Usage other) {
        return new Usage(tasks + other.tasks, bytes + other.bytes);
    }

    public boolean isWithin(Usage limit) {
        return tasks <= limit.tasks && bytes <= limit.bytes;
    }
}
