package dev.tenon.tasks.internal;

import dev.tenon.spi.json.JsonObject;
import dev.tenon.spi.protocol.Exchange;
import dev.tenon.spi.protocol.TaskFeature;
import dev.tenon.tasks.internal.store.Task;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Pushes tasks to one subscription. Only the newest state of each waits, and another thread sends it, so a client that
 * reads slowly holds up no task.
 */
final class TaskWatch implements TaskFeature.Watch {
    private final TaskRepository tasks;
    private final List<String> ids;
    private final Exchange exchange;
    private final Deque<Task> found;
    private final Map<String, Runnable> stops = new ConcurrentHashMap<>();
    private final Map<String, Task> waiting = new LinkedHashMap<>();
    private boolean sending;

    TaskWatch(TaskRepository tasks, List<Task> found, Exchange exchange) {
        this.tasks = tasks;
        this.ids = found.stream().map(Task::id).toList();
        this.found = new ArrayDeque<>(found);
        this.exchange = exchange;
    }

    @Override
    public List<String> taskIds() {
        return ids;
    }

    @Override
    public void start(Consumer<JsonObject> out) {
        // Taken out, since a subscription may stay open for long and a result may be large.
        for (Task task = found.poll(); task != null; task = found.poll()) {
            if (task.status().isFinal()) {
                post(task, out);
            } else {
                String id = task.id();
                stops.put(id, tasks.listen(task, new TaskListener(changed -> post(changed, out), () -> stop(id))));
            }
        }
        Runnable stopAll = () -> stops.values().forEach(Runnable::run);
        exchange.cancellation().onFire(stopAll);
        exchange.inputClosed().onFire(stopAll);
        // A task may have changed between being found and being listened to.
        tasks.background().execute(() -> stops.keySet().forEach(tasks::refresh));
    }

    private void stop(String id) {
        stops.getOrDefault(id, () -> {}).run();
    }

    private synchronized void post(Task task, Consumer<JsonObject> out) {
        waiting.put(task.id(), task);
        if (!sending) {
            sending = true;
            tasks.background().execute(() -> sendWaiting(out));
        }
    }

    private void sendWaiting(Consumer<JsonObject> out) {
        for (Task task = takeNext(); task != null; task = takeNext()) {
            out.accept(task.toWire(tasks.pollInterval(task)));
            if (task.status().isFinal() && !exchange.inputClosed().hasFired()) {
                String id = task.id();
                stop(id);
                tasks.background().execute(() -> tasks.markFetched(id));
            }
        }
    }

    private synchronized @Nullable Task takeNext() {
        sending = !waiting.isEmpty();
        return sending ? waiting.remove(waiting.keySet().iterator().next()) : null;
    }
}
