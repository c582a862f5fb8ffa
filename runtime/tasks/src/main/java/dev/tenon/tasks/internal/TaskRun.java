package dev.tenon.tasks.internal;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tenon.spi.json.Json;
import dev.tenon.spi.json.JsonObject;
import dev.tenon.spi.log.InternalErrors;
import dev.tenon.spi.log.Logs;
import dev.tenon.spi.protocol.Exchange;
import dev.tenon.spi.protocol.InputRequest;
import dev.tenon.spi.protocol.ProtocolException;
import dev.tenon.spi.protocol.ProtocolMethod;
import dev.tenon.spi.protocol.ProtocolRequest;
import dev.tenon.spi.protocol.ProtocolResult;
import dev.tenon.spi.protocol.Signal;
import dev.tenon.spi.protocol.TaskControl;
import dev.tenon.spi.protocol.TaskFeature;
import dev.tenon.tasks.internal.store.Task;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Future;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One call that may become a task, in the process that runs it. Until it does, all passes through to the request.
 * After that the store is the only link to the client, whichever replica the client reaches.
 */
final class TaskRun implements TaskControl {
    /** How often an outcome is offered to a store that fails, a second apart, before the task is failed in its place. */
    private static final int ATTEMPTS_TO_STORE = 60;

    private final TaskFeature.ToolCall call;
    private final TaskRepository tasks;
    private final Set<TaskRun> running;
    private final TaskProgress progress;
    private final TaskQuestions questions = new TaskQuestions();
    private final ClassLoader loader = Thread.currentThread().getContextClassLoader();
    private final CompletableFuture<ProtocolResult> answer = new CompletableFuture<>();
    private final Signal cancellation = new Signal();
    private final Signal inputClosed = new Signal();
    private final Signal taskEnded = new Signal();

    /** Decides between a task and an answer in line, which a deadline may bring on another thread. */
    private final ReentrantLock starting = new ReentrantLock();

    private boolean answeredInLine;
    private volatile @Nullable String taskId;
    private volatile CompletableFuture<Boolean> methodEnded = CompletableFuture.completedFuture(true);
    private volatile @Nullable Future<?> questionTimer;

    /** The run is in {@code running} while it is a task that has not ended. */
    TaskRun(TaskFeature.ToolCall call, TaskRepository tasks, Set<TaskRun> running) {
        this.call = call;
        this.tasks = tasks;
        this.running = running;
        this.progress = new TaskProgress(tasks);
    }

    /** Starts the method, and returns the request's answer. */
    CompletionStage<ProtocolResult> begin() {
        Exchange exchange = call.request().exchange();
        exchange.cancellation().onFire(cancellation::fire);
        exchange.inputClosed().onFire(() -> unlessStarted(inputClosed::fire));
        runMethod(call.request());
        return answer;
    }

    private void runMethod(ProtocolRequest request) {
        Exchange exchange = request.exchange();
        CompletableFuture<Boolean> ended = new CompletableFuture<>();
        methodEnded = ended;
        if (taskEnded.hasFired()) {
            // It was cancelled between its answers and this run.
            cancellation.fire();
        }
        // A server that stops waits for a write, and must also wait until its outcome is stored.
        Runnable endWrite = call.readOnly() ? () -> {} : exchange.execution().beginWrite();
        call.method()
                .apply(request.withExchange(new Exchange(
                        exchange.sender(),
                        cancellation,
                        inputClosed,
                        notification ->
                                unlessStarted(() -> exchange.notifications().accept(notification)),
                        new TaskExecution(exchange.execution(), this))))
                .whenComplete((result, failure) -> {
                    ended.complete(true);
                    methodReturned(result, failure, endWrite);
                });
    }

    private void unlessStarted(Runnable step) {
        if (!hasStarted()) {
            step.run();
        }
    }

    @Override
    public boolean hasStarted() {
        return taskId != null;
    }

    @Override
    public void progress(double done, double total, @Nullable String message) {
        progress.report(done, total, message);
    }

    @Override
    public void start() {
        starting.lock();
        try {
            if (hasStarted()) {
                return;
            }
            if (answeredInLine || cancellation.hasFired()) {
                throw new ProtocolException(
                        ProtocolException.INTERNAL_ERROR, "The call ended before it could become a task");
            }
            Task task = tasks.create(call);
            taskId = task.id();
            follow(task);
            answer.complete(
                    new ProtocolResult.Task(task.id(), task.createdAt(), tasks.lifetime(), tasks.pollInterval(task)));
        } finally {
            starting.unlock();
        }
    }

    private void follow(Task task) {
        running.add(this);
        Runnable stopListening = tasks.listen(task, new TaskListener(this::changed, this::stop));
        Future<?> expiry = tasks.background().schedule(tasks.lifetime(), this::stop);
        taskEnded.onFire(() -> {
            running.remove(this);
            stopListening.run();
            expiry.cancel(false);
            stopQuestionTimer();
        });
        progress.writeTo(task.id());
        // A request is cancelled only before its answer, so the client will never know of this task.
        call.request()
                .exchange()
                .cancellation()
                .onFire(() -> tasks.background().execute(() -> {
                    store(task.id(), Task::cancelled, 1);
                    tasks.markFetched(task.id());
                }));
    }

    private void changed(Task task) {
        if (task.status().isFinal()) {
            stop();
            return;
        }
        questions
                .close(task.answers())
                .ifPresent(retry -> tasks.background().execute(() -> {
                    stopQuestionTimer();
                    Thread.currentThread().setContextClassLoader(loader);
                    runMethod(call.request().withRetry(retry));
                }));
    }

    /** Lets go of the task, and cancels its method unless that is what ended it. */
    private void stop() {
        taskEnded.fire();
        if (!methodEnded.isDone()) {
            cancellation.fire();
        }
    }

    private void methodReturned(@Nullable ProtocolResult result, @Nullable Throwable failure, Runnable whenKept) {
        starting.lock();
        try {
            answeredInLine = !hasStarted();
        } finally {
            starting.unlock();
        }
        String id = taskId;
        try {
            if (id == null && result != null) {
                answer.complete(result);
            } else if (id == null) {
                answer.completeExceptionally(failure);
            } else if (!taskEnded.hasFired()) {
                UnaryOperator<Task> outcome =
                        result != null ? outcomeOf(id, result) : failureOf(requireNonNull(failure));
                store(id, task -> outcome.apply(progress.applyTo(task)), 1);
            }
        } finally {
            if (id == null || result instanceof ProtocolResult.InputRequired) {
                whenKept.run();
            } else {
                // That is now, unless the store has failed and is being tried again.
                taskEnded.onFire(whenKept);
            }
        }
    }

    private UnaryOperator<Task> outcomeOf(String id, ProtocolResult result) {
        try {
            JsonObject written = call.writer().apply(result);
            if (result instanceof ProtocolResult.InputRequired asking) {
                JsonObject open = questions.open(written.object("inputRequests"), asking.state());
                questionTimer = tasks.background()
                        .schedule(
                                InputRequest.TIME_TO_ANSWER,
                                () -> store(
                                        id,
                                        task -> task.cutOff("The task's question had no answer within "
                                                + InputRequest.TIME_TO_ANSWER.toMinutes() + " minutes."),
                                        1));
                return task -> task.asking(open);
            }
            String json = Json.writeText(written);
            return task -> task.completed(json);
        } catch (RuntimeException | OutOfMemoryError | StackOverflowError failure) {
            return failureOf(new ProtocolException(
                    ProtocolException.INTERNAL_ERROR,
                    InternalErrors.reportLostResult(ProtocolMethod.CALL_TOOL, failure)));
        }
    }

    private static UnaryOperator<Task> failureOf(Throwable thrown) {
        Throwable failure =
                thrown instanceof CompletionException ? requireNonNullElse(thrown.getCause(), thrown) : thrown;
        if (failure instanceof ProtocolException refused) {
            return task -> task.failed(refused);
        }
        String message = InternalErrors.report(ProtocolMethod.CALL_TOOL, failure);
        return task -> task.cutOff(message + ".");
    }

    /** Work that is done must not be lost to a database that is away for a moment. */
    private void store(String id, UnaryOperator<Task> change, int attempt) {
        try {
            tasks.change(id, change);
        } catch (RuntimeException | OutOfMemoryError failure) {
            if (attempt == 1) {
                Logs.runtime().error("A task could not be stored, and will be tried again", failure);
            }
            UnaryOperator<Task> next = attempt < ATTEMPTS_TO_STORE
                    ? change
                    : task -> task.cutOff("The task's outcome could not be stored.");
            unlessEnded(() ->
                    tasks.background().executeLater(Duration.ofSeconds(1), () -> store(id, next, attempt + 1)));
        }
    }

    private void unlessEnded(Runnable step) {
        if (!taskEnded.hasFired()) {
            step.run();
        }
    }

    private void stopQuestionTimer() {
        Future<?> timer = questionTimer;
        if (timer != null) {
            timer.cancel(false);
        }
    }

    /** Fails the task. If the store cannot be reached, its lease runs out to the same effect. */
    void serverStops() {
        store(requireNonNull(taskId), task -> task.cutOff("The server stopped before the task finished."), 1);
        stop();
    }

    CompletableFuture<?> methodEnded() {
        return methodEnded;
    }
}
