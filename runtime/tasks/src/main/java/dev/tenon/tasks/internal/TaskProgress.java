package dev.tenon.tasks.internal;

import static java.util.Objects.requireNonNullElse;

import dev.tenon.spi.json.JsonObject;
import dev.tenon.tasks.internal.store.Task;
import java.math.BigDecimal;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A call's latest progress. It is stored on another thread and not too often, so that reporting never waits for a database. */
final class TaskProgress {
    private static final Duration TIME_BETWEEN_WRITES = Duration.ofMillis(200);
    private static final int MAX_MESSAGE_LENGTH = 1000;

    private final TaskRepository tasks;
    private double done = Double.NEGATIVE_INFINITY;
    private double total;
    private @Nullable String message;
    private @Nullable String taskId;
    private boolean changed;
    private boolean writing;

    TaskProgress(TaskRepository tasks) {
        this.tasks = tasks;
    }

    synchronized void report(double done, double total, @Nullable String message) {
        if (Double.isFinite(done) && done > this.done) {
            this.done = done;
            this.total = total;
            this.message = message;
            changed = true;
            writeIfDue();
        }
    }

    /** From now on, reports go to this task. */
    synchronized void writeTo(String id) {
        taskId = id;
        writeIfDue();
    }

    /** Returns the task with the latest report, if there is one. */
    synchronized Task applyTo(Task task) {
        if (!Double.isFinite(done)) {
            return task;
        }
        BigDecimal end = Double.isFinite(total) && total > 0 ? plain(total) : null;
        String text = message == null || message.isBlank()
                ? null
                : message.substring(0, Math.min(message.length(), MAX_MESSAGE_LENGTH));
        JsonObject report =
                new JsonObject().set("progress", plain(done)).set("total", end).set("message", text);
        return task.withProgress(
                report, requireNonNullElse(text, plain(done) + (end == null ? " done" : " of " + end)));
    }

    private void writeIfDue() {
        String id = taskId;
        if (id != null && changed && !writing) {
            changed = false;
            writing = true;
            // In turn, or the reports of many tasks would all stand ahead of each poll, result and lease.
            tasks.background().executeInTurn(() -> {
                try {
                    tasks.change(id, this::applyTo);
                } finally {
                    tasks.background().executeLater(TIME_BETWEEN_WRITES, this::pauseEnded);
                }
            });
        }
    }

    private synchronized void pauseEnded() {
        writing = false;
        writeIfDue();
    }

    /** "3 of 10" reads better than "3.0 of 10.0". */
    private static BigDecimal plain(double value) {
        return new BigDecimal(BigDecimal.valueOf(value).stripTrailingZeros().toPlainString());
    }
}
