package dev.tenon.internal.call;

import static java.util.Objects.requireNonNull;

import dev.tenon.Caller;
import dev.tenon.Changes;
import dev.tenon.ClientInfo;
import dev.tenon.CompletionResult;
import dev.tenon.LogLevel;
import dev.tenon.McpContext;
import dev.tenon.Question;
import dev.tenon.ToolException;
import dev.tenon.ToolResult;
import dev.tenon.internal.execution.CallThreads;
import dev.tenon.internal.question.PageWait;
import dev.tenon.internal.question.PreparedQuestion;
import dev.tenon.internal.question.QuestionRound;
import dev.tenon.spi.codec.CodecContext;
import dev.tenon.spi.log.ThrottledLog;
import dev.tenon.spi.protocol.ClientCapability;
import dev.tenon.spi.protocol.Notification;
import dev.tenon.spi.protocol.ProtocolRequest;
import dev.tenon.spi.protocol.ProtocolVersion;
import dev.tenon.spi.protocol.TaskControl;
import dev.tenon.spi.protocol.TaskFeature;
import dev.tenon.spi.protocol.TaskUse;
import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The context of one call, from its start until it has its result. Any thread may use it. */
final class CallContext implements McpContext {
    private static final ThrottledLog UNSEEN_STARTS = new ThrottledLog();

    private final UserCall call;
    private final ProtocolRequest request;
    private final CallServices services;
    private final long start;
    private final @Nullable Duration timeout;
    private final CallNotifier notifier;
    private final CancellationHandler cancellation;
    private final @Nullable TaskControl task;

    /** Made at the first question, since it loads the JDK's security providers. */
    private volatile @Nullable QuestionRound round;

    /** Made when the run first waits for a page. */
    private @Nullable PageWait pageWait;

    /** Begins a call on this thread, which must also call {@link #leaveThread}. Its deadline counts from {@code start}. */
    CallContext(UserCall call, CallServices services, long start, @Nullable Duration timeout) {
        this.call = call;
        this.request = call.request();
        this.services = services;
        this.start = start;
        this.timeout = timeout;
        this.task = request.exchange().execution().task();
        CallThreads threads = services.executor().threads();
        double earlierProgress =
                request.retry() != null && mayAsk() ? round().earlierProgress() : Double.NEGATIVE_INFINITY;
        // Anything sent ahead of a refusal would make its HTTP status 200, and the client would not ask for more
        // scopes.
        Consumer<Notification> out = call.hasScopes() ? request.exchange().notifications() : dropped -> {};
        this.notifier = new CallNotifier(
                request.meta().get("progressToken"),
                request.client().logLevel(),
                out,
                threads::executeLater,
                earlierProgress);
        this.cancellation = new CancellationHandler(
                request.exchange().cancellation(), call.target().limits().interruptible(), threads::execute);
    }

    @Override
    public Optional<Duration> timeLeft() {
        return Optional.ofNullable(timeout)
                .map(limit -> Duration.ofMillis(
                        Math.max(1, limit.minusNanos(System.nanoTime() - start).toMillis())));
    }

    @Override
    public void progress(double done, double total) {
        report(done, total, null);
    }

    @Override
    public void progress(double done, double total, String message) {
        report(done, total, message);
    }

    private void report(double done, double total, @Nullable String message) {
        notifier.progress(done, total, message);
        if (task != null) {
            task.progress(done, total, message);
        }
    }

    @Override
    public boolean startTask() {
        if (task != null) {
            task.start();
        } else if (call.resultType() == ToolResult.class
                && call.taskUse() == TaskUse.NEVER
                && request.client().acceptsTasks()) {
            UNSEEN_STARTS.warn(() -> call.subject()
                    + " runs in line. startTask() works only for a tool that takes the McpContext, in a project whose source has that call."
                    + " Give the tool that parameter, or task = true.");
        }
        return task != null;
    }

    @Override
    public void requireTask() {
        if (!call.hasScopes()) {
            throw call.scopeRefusal(call.scopes());
        }
        TaskFeature.requireOptIn(request);
        if (task == null) {
            throw new IllegalStateException(
                    call.subject()
                            + " cannot become a task. Only a tool can, and the processor must see the call in source, or else task = true.");
        }
        task.start();
    }

    @Override
    public boolean isTask() {
        return task != null && task.hasStarted();
    }

    @Override
    public void log(LogLevel level, String message) {
        notifier.log(level, call.target().key(), requireNonNull(message, "message"));
    }

    @Override
    public boolean isCancelled() {
        return request.exchange().cancellation().hasFired();
    }

    @Override
    public void onCancel(Runnable callback) {
        cancellation.add(requireNonNull(callback, "callback"));
    }

    @Override
    public Caller caller() {
        return request.caller();
    }

    @Override
    public Optional<String> header(String name) {
        return request.exchange().sender().header(name);
    }

    @Override
    public Map<String, Object> meta() {
        return Collections.unmodifiableMap(request.meta());
    }

    @Override
    public Optional<ClientInfo> client() {
        return Optional.ofNullable(request.client().info());
    }

    @Override
    public String protocolVersion() {
        return request.client().version().date();
    }

    @Override
    public Changes changes() {
        return services.changes();
    }

    @Override
    @SuppressWarnings("unchecked") // Each kind of question has its reader.
    public <T> T ask(Question<T> question) {
        return (T) round().ask(prepare(question));
    }

    @Override
    public void askTogether(Question<?>... questions) {
        round().askTogether(Stream.of(questions).map(this::prepare).toList());
    }

    @Override
    public boolean canAsk() {
        return can(ClientCapability.ELICITATION);
    }

    @Override
    public boolean canOpenPage() {
        return can(ClientCapability.URL);
    }

    @Override
    public boolean canSample() {
        return can(ClientCapability.SAMPLING);
    }

    @Override
    public boolean canListRoots() {
        return can(ClientCapability.ROOTS);
    }

    private boolean can(ClientCapability capability) {
        return mayAsk() && request.client().capabilities().contains(capability);
    }

    private boolean mayAsk() {
        return call.mayAsk() && call.hasScopes();
    }

    private PreparedQuestion prepare(Question<?> question) {
        return question instanceof Question.Page page
                ? preparePage(page)
                : PreparedQuestion.of(question, services.forms(), codecs());
    }

    /** Finds out whether the page's work is done. That runs the user's code and may wait, so no lock is held. */
    private PreparedQuestion preparePage(Question.Page page) {
        PreparedQuestion question =
                PreparedQuestion.page(page, () -> services.pageLinks().get().create(caller(), page.url()));
        boolean finished = round().isUserOnPage(question)
                ? pageWait().await(page)
                : page.isFinished().getAsBoolean();
        if (!finished) {
            return question;
        }
        if (request.client().version().has(ProtocolVersion.Trait.ELICITATION_IDS)) {
            round().takeElicitationIds(question).forEach(notifier::elicitationComplete);
        }
        return question.asFinished();
    }

    private synchronized PageWait pageWait() {
        if (pageWait == null) {
            pageWait = new PageWait(request.exchange(), timeLeft());
        }
        return pageWait;
    }

    private synchronized QuestionRound round() {
        if (!call.hasScopes()) {
            throw call.scopeRefusal(call.scopes());
        }
        if (!call.mayAsk()) {
            throw new ToolException((call.resultType() == CompletionResult.class ? "A completion" : "A list")
                    + " cannot ask the client anything");
        }
        if (round == null) {
            round = new QuestionRound(
                    request.client().capabilities(),
                    request.params().object("arguments"),
                    request.retry(),
                    call.isReadOnly());
        }
        return round;
    }

    CodecContext codecs() {
        return services.codecs().get();
    }

    /** The round, if a question has unwound the method. */
    @Nullable
    QuestionRound unwound() {
        QuestionRound current = round;
        return current != null && current.hasUnwound() ? current : null;
    }

    double lastProgress() {
        return notifier.lastProgress();
    }

    void leaveThread() {
        cancellation.leaveThread();
    }

    void finish() {
        cancellation.finish();
        notifier.end();
    }
}
