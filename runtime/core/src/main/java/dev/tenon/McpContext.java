package dev.tenon;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The call in progress. Declare a parameter of this type to get it; it never appears in a schema. */
public interface McpContext {
    /** Reports progress, if the client asked for it or the call is a task. A value no greater than the last one is dropped. */
    void progress(double done, double total);

    /** Reports progress with a message for the user. */
    void progress(double done, double total, String message);

    /** The time until the call's deadline, if it has one. It is never less than a millisecond, so it can be passed on as a timeout. */
    Optional<Duration> timeLeft();

    /** Whether the call has been cancelled, or has passed its deadline. Its result is then discarded. */
    boolean isCancelled();

    /** Runs the callback when the call is cancelled, or at once if it already is. */
    void onCancel(Runnable callback);

    /** Sends a message to the client's log, if the client wants this level. */
    void log(LogLevel level, String message);

    /** Who makes the call. */
    Caller caller();

    /** A header of the HTTP request, by its name in any letter case. Repeated ones are joined by commas. */
    Optional<String> header(String name);

    /** The request's {@code _meta} object, as the client sent it. */
    Map<String, Object> meta();

    /** The program that sent the request, if it gave its name. */
    Optional<ClientInfo> client();

    /** The protocol revision of the request, such as {@code 2025-11-25}. */
    String protocolVersion();

    /** Sends change notices. It may be kept and used after the call. */
    Changes changes();

    /**
     * Makes this call of a tool a task, if the client has opted in: the request is answered at once, the method goes
     * on, and the client fetches its result later. Call it before you act, since it throws when the caller has too many
     * tasks. It needs {@code tenon-tasks}.
     *
     * @return whether the call is a task now
     */
    boolean startTask();

    /** As {@link #startTask}, but fails the call if the client has not opted in. */
    void requireTask();

    /** Whether the call has become a task. */
    boolean isTask();

    /**
     * Returns the client's answer. <b>Ask before you act:</b> when there is no answer yet, this unwinds the method with
     * an {@link Error}, and the method runs again from its start once there is one. If the client cannot answer this
     * kind of question, the call fails with a message that says so. Each call is a question of its own, also in a loop.
     */
    <T> T ask(Question<T> question);

    /** Asks the user to fill in a record. Ask before you act: see {@link #ask(Question)}. */
    default <R extends Record> Answer<R> ask(String key, String message, Class<R> form) {
        return ask(new Question.Form<>(key, message, form));
    }

    /** Asks several questions in one round. The next {@link #ask(Question)} of each then returns at once. */
    void askTogether(Question<?>... questions);

    /** Returns what the client's model replies to a prompt. Ask before you act: see {@link #ask(Question)}. */
    default String sample(String key, String prompt, int maxTokens) {
        return ask(Question.sample(key, prompt, maxTokens));
    }

    /** Returns the client's roots. Ask before you act: see {@link #ask(Question)}. */
    default List<Root> roots() {
        return ask(Question.roots("client_roots"));
    }

    /** Whether the client can show a form. */
    boolean canAsk();

    /** Whether the client can send the user to a {@link Question#page page}. */
    boolean canOpenPage();

    /** Whether the client lets the server use its model. */
    boolean canSample();

    /** Whether the client has roots to list. */
    boolean canListRoots();
}
