package dev.tenon.internal.execution;

import dev.tenon.ServerSettings;
import dev.tenon.spi.json.Json;
import dev.tenon.spi.limits.CallCounts;
import dev.tenon.spi.log.ThrottledLog;
import dev.tenon.spi.protocol.ProtocolException;
import dev.tenon.spi.protocol.ProtocolRequest;
import dev.tenon.spi.protocol.Sender;
import dev.tenon.spi.protocol.Signal;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs the work that may block, each piece on a thread of its own and within the server's bounds. */
public final class CallExecutor {
    /** Most calls end soon after they are cancelled. One that takes longer than this is logged. */
    private static final Duration TIME_TO_STOP = Duration.ofSeconds(1);

    /** Clients hang up all the time, and a call need not notice. So one whose client has gone has longer. */
    private static final Duration TIME_TO_FINISH_UNHEARD = Duration.ofMinutes(1);

    private static final Duration QUEUE_WAIT = Duration.ofSeconds(1);

    private static final int MIN_SLOTS_FOR_TASK_REQUESTS = 256;

    private final Supplier<ServerSettings> settings;
    private final CallThreads threads;
    private final ThrottledLog refusals = new ThrottledLog();
    private final ThrottledLog abandonments = new ThrottledLog();
    private final HeapGuard heap = new HeapGuard();
    private volatile @Nullable CallSlots<Job<?>> slots;
    private @Nullable CallExecutor taskRequests;

    /** Work for a thread. It returns a stage, so that it can leave its thread before it has a result. */
    @FunctionalInterface
    public interface Work<T> {
        CompletionStage<T> run() throws Throwable;
    }

    public CallExecutor(Supplier<ServerSettings> settings, CallThreads threads) {
        this.settings = settings;
        this.threads = threads;
    }

    public CallThreads threads() {
        return threads;
    }

    /** Requests about tasks have slots of their own, so that tasks which hold all of these can be polled and cancelled. */
    public synchronized CallExecutor forTaskRequests() {
        if (taskRequests == null) {
            ServerSettings given = settings.get();
            ServerSettings own = given.withMaxCalls(Math.max(given.maxCalls(), MIN_SLOTS_FOR_TASK_REQUESTS));
            taskRequests = new CallExecutor(() -> own, threads);
        }
        return taskRequests;
    }

    /** Starts a new call, or throws a {@link ProtocolException} if there is no room for it. One that is cancelled while it queues never completes. */
    public <T> CompletionStage<T> submit(ProtocolRequest request, Work<T> work) {
        Job<T> job = new Job<>(request, work);
        CallSlots.Decision decision;
        try {
            decision = slots().admit(job.ticket);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            decision = CallSlots.Decision.SERVER_FULL;
        }
        if (decision == CallSlots.Decision.SERVER_FULL || decision == CallSlots.Decision.CALLER_FULL) {
            throw refusal(decision == CallSlots.Decision.CALLER_FULL, request);
        }
        return job.begin(decision, request.exchange().execution().takeRequestThread());
    }

    /** Goes on with a call that was admitted before, on another thread. */
    public <T> CompletionStage<T> resume(ProtocolRequest request, Work<T> work) {
        Job<T> job = new Job<>(request, work);
        return job.begin(slots().resume(job.ticket), null);
    }

    /**
     * Has a call wait for an event on no thread, and go on when that has happened or failed. The thread that brings the
     * event may be an event loop or the reader of messages, so it only starts another.
     */
    public <T> CompletionStage<T> resumeAfter(ProtocolRequest request, CompletionStage<?> event, Work<T> work) {
        Job<T> job = new Job<>(request, work);
        Runnable endWait = slots().beginWait(request.exchange().sender());
        event.whenComplete((value, failure) -> {
            endWait.run();
            job.begin(slots().resume(job.ticket), null);
        });
        return job.outcome;
    }

    public CallCounts counts() {
        return slots().counts();
    }

    /** Waits this long for all work to leave its thread. */
    public void awaitIdle(Duration limit) throws InterruptedException {
        CallSlots<Job<?>> used = slots;
        if (used != null) {
            used.awaitIdle(limit);
        }
    }

    /** Made at first use, so that building a server never fails over a malformed variable. */
    private CallSlots<Job<?>> slots() {
        CallSlots<Job<?>> made = slots;
        return made != null ? made : makeSlots();
    }

    private synchronized CallSlots<Job<?>> makeSlots() {
        if (slots == null) {
            slots = new CallSlots<>(settings.get().maxCalls(), QUEUE_WAIT);
        }
        return slots;
    }

    private ProtocolException refusal(boolean callersShare, ProtocolRequest request) {
        String message = (callersShare ? "This caller" : "The server")
                + " has as many calls running as it may. This one has not run; try again shortly.";
        refusals.warn(() -> "Refused " + request.method() + " of "
                + Json.writeText(request.caller().id()) + ", because "
                + (callersShare ? "that caller has its share" : "the server is full") + ". MCP_MAX_CALLS is "
                + settings.get().maxCalls() + ", and the calls are " + counts());
        return new ProtocolException(
                callersShare ? ProtocolException.CALLER_BUSY : ProtocolException.SERVER_BUSY, message);
    }

    /** Starts the job, and the next from the queue for as long as the system has no thread to give. */
    private void startIfAny(@Nullable Job<?> first) {
        Job<?> job = first;
        while (job != null) {
            try {
                threads.startCall(job::runWithQueued);
                return;
            } catch (OutOfMemoryError noThread) {
                // As under a container's limit on processes.
                refusals.warn("The system has no thread for a call: " + noThread.getMessage());
                job.outcome.completeExceptionally(new ProtocolException(
                        ProtocolException.INTERNAL_ERROR, "The server has no thread to go on with this call"));
                job = slots().end(job.ticket);
            }
        }
    }

    private final class Job<T> {
        private final ProtocolRequest request;
        private final Work<T> work;
        private final CallSlots.Ticket<Job<?>> ticket;
        private final CompletableFuture<T> outcome = new CompletableFuture<>();
        private final Signal leftThread = new Signal();

        /** Made ahead, so that even with a full heap the job reaches the code that answers for it. */
        private final Runnable runWork = this::runWork;

        private volatile @Nullable Thread thread;

        Job(ProtocolRequest request, Work<T> work) {
            this.request = request;
            this.work = work;
            this.ticket = new CallSlots.Ticket<>(
                    request.exchange().sender(), request.exchange().execution().messageBytes(), this);
        }

        CompletionStage<T> begin(CallSlots.Decision decision, @Nullable Executor requestThread) {
            request.exchange().cancellation().onFire(() -> abandon(TIME_TO_STOP));
            if (decision == CallSlots.Decision.RUN && requestThread != null) {
                requestThread.execute(() -> startIfAny(run()));
            } else if (decision == CallSlots.Decision.RUN) {
                startIfAny(this);
            }
            return outcome;
        }

        private void runWithQueued() {
            Job<?> job = this;
            while (job != null) {
                job = job.run();
            }
        }

        /** Returns the job that gets the slot next. It is kept while the answer is sent, so a slow client cannot make threads pile up. */
        private @Nullable Job<?> run() {
            thread = Thread.currentThread();
            request.exchange().execution().run(runWork);
            thread = null;
            leftThread.fire();
            return slots().end(ticket);
        }

        private void runWork() {
            if (request.exchange().sender().channel() == Sender.Channel.HTTP) {
                // An older client that hangs up has not cancelled its call, but can never get the answer.
                request.exchange().inputClosed().onFire(() -> abandon(TIME_TO_FINISH_UNHEARD));
            }
            heap.enter();
            try {
                CompletionStage<T> result = tryWork();
                slots().beginAnswer(ticket);
                // If the result is there, this also throws what went wrong in passing it on, which a stage would
                // swallow.
                Stages.forward(result, outcome).toCompletableFuture().getNow(true);
            } finally {
                heap.leave();
            }
        }

        private CompletionStage<T> tryWork() {
            try {
                return work.run();
            } catch (Throwable failure) {
                return CompletableFuture.failedFuture(failure);
            }
        }

        private void abandon(Duration timeToEnd) {
            startIfAny(slots().cancel(ticket));
            if (thread != null) {
                Future<?> timer = threads.schedule(timeToEnd, () -> reportIfStillRunning(timeToEnd));
                // The timer would keep the request in memory.
                leftThread.onFire(() -> timer.cancel(false));
            }
        }

        private void reportIfStillRunning(Duration waited) {
            Thread running = thread;
            if (running == null) {
                return;
            }
            if (!isUnheard() || waited.equals(TIME_TO_FINISH_UNHEARD)) {
                abandonments.warn(() ->
                        request.method() + " " + Json.writeText(request.params().getOrDefault("name", ""))
                                + " was abandoned, and is still running"
                                + Stream.of(running.getStackTrace())
                                        .map(frame -> System.lineSeparator() + "\tat " + frame)
                                        .collect(Collectors.joining()));
            }
            for (Job<?> queued : slots().dropQueueIfStuck()) {
                queued.outcome.completeExceptionally(refusal(false, queued.request));
            }
        }

        private boolean isUnheard() {
            return request.exchange().sender().channel() == Sender.Channel.HTTP
                    && request.exchange().inputClosed().hasFired();
        }
    }
}
