package dev.tenon.internal.call;

import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A deadline that the builder was given for every call, or for those that can become tasks. */
public record CallTimeout(Supplier<Duration> limit, boolean forTasks) {
    /** Returns the shortest of the declared deadline and these, or null if there is none. */
    static @Nullable Duration shortest(@Nullable Duration declared, List<CallTimeout> others, boolean canBeTask) {
        boolean ofTasks = canBeTask && others.stream().anyMatch(CallTimeout::forTasks);
        Duration shortest = declared;
        for (CallTimeout other : others) {
            if (other.forTasks() != ofTasks) {
                continue;
            }
            Duration limit = other.limit().get();
            if (limit.isNegative() || limit.isZero()) {
                throw new IllegalStateException(
                        (ofTasks ? "taskTimeout" : "callTimeout") + " must give a positive time, got " + limit);
            }
            if (shortest == null || limit.compareTo(shortest) < 0) {
                shortest = limit;
            }
        }
        return shortest;
    }
}
