package dev.tenon.tasks.internal;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tenon.spi.json.JsonObject;
import dev.tenon.spi.protocol.ProtocolException;
import dev.tenon.spi.protocol.ProtocolMethod;
import dev.tenon.spi.protocol.ProtocolRequest;
import dev.tenon.spi.protocol.ProtocolResult;
import dev.tenon.spi.protocol.ProtocolVersion;
import dev.tenon.spi.protocol.ServerCapabilities;
import dev.tenon.spi.protocol.TaskFeature;
import dev.tenon.tasks.internal.store.Task;
import dev.tenon.tasks.internal.store.TaskStore;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;

/** The extension's methods, and the calls of this process that are tasks. */
final class TaskMethods implements TaskFeature {
    /** How long a server that stops waits for the work that it has cancelled, so that this can cancel what it began elsewhere. */
    private static final Duration TIME_TO_UNWIND = Duration.ofSeconds(1);

    private final TaskRepository tasks;
    private final Set<TaskRun> running = ConcurrentHashMap.newKeySet();

    TaskMethods(TaskRepository tasks) {
        this.tasks = tasks;
    }

    @Override
    public ServerCapabilities capabilities() {
        return new ServerCapabilities(Set.of(), false, Map.of(EXTENSION, new JsonObject()));
    }

    @Override
    public List<ProtocolMethod> methods() {
        return List.of(method(GET, this::get), method(UPDATE, this::update), method(CANCEL, this::cancel));
    }

    private ProtocolMethod method(String name, BiFunction<ProtocolRequest, TaskStore.Entry, JsonObject> handler) {
        return ProtocolMethod.of(
                        name,
                        request -> completedFuture(
                                new ProtocolResult.CustomResult(handler.apply(request, require(request)))))
                .withBlocking(true)
                .withNameParameter("taskId")
                .withSince(ProtocolVersion.V2026_07_28);
    }

    private TaskStore.Entry require(ProtocolRequest request) {
        TaskFeature.requireOptIn(request);
        return tasks.findFor(request, request.requireText("taskId"))
                .orElseThrow(() -> ProtocolException.invalidParams(
                        "Unknown task. It has expired or was lost with its server, or the id is wrong."));
    }

    private JsonObject get(ProtocolRequest request, TaskStore.Entry entry) {
        Task task = entry.task();
        if (task.status().isFinal() && !entry.fetched()) {
            tasks.markFetched(task.id());
        }
        return task.toWire(tasks.pollInterval(task));
    }

    private JsonObject update(ProtocolRequest request, TaskStore.Entry entry) {
        if (!(request.params().get("inputResponses") instanceof JsonObject responses)) {
            throw ProtocolException.invalidParams("params.inputResponses is required and must be an object");
        }
        tasks.change(entry.task().id(), task -> task.answered(responses));
        return new JsonObject();
    }

    private JsonObject cancel(ProtocolRequest request, TaskStore.Entry entry) {
        tasks.change(entry.task().id(), Task::cancelled);
        tasks.markFetched(entry.task().id());
        return new JsonObject();
    }

    @Override
    public CompletionStage<ProtocolResult> run(ToolCall call) {
        return new TaskRun(call, tasks, running).begin();
    }

    @Override
    public Watch watch(ProtocolRequest listen, List<String> taskIds) {
        List<Task> found = taskIds.stream()
                .distinct()
                .flatMap(id -> tasks.findFor(listen, id).stream())
                .map(TaskStore.Entry::task)
                .toList();
        return new TaskWatch(tasks, found, listen.exchange());
    }

    @Override
    public void close() {
        List<TaskRun> cutOff = List.copyOf(running);
        try (tasks) {
            cutOff.forEach(TaskRun::serverStops);
            CompletableFuture.allOf(cutOff.stream().map(TaskRun::methodEnded).toArray(CompletableFuture<?>[]::new))
                    .completeOnTimeout(null, TIME_TO_UNWIND.toMillis(), TimeUnit.MILLISECONDS)
                    .join();
        }
    }
}
