package dev.tenon.tasks.internal.store;

import dev.tenon.spi.json.Json;
import dev.tenon.spi.json.JsonObject;
import dev.tenon.spi.json.RawJson;
import dev.tenon.spi.protocol.ProtocolException;
import dev.tenon.spi.protocol.TaskFeature;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One state of a task. It holds neither the call's arguments nor anything of the caller's credentials.
 *
 * @param owner a digest of the server's name and the caller's identity
 * @param revision grows with each change
 * @param bytes what it counts as against the limits: its request and answers while it runs, and then its result
 * @param details the small parts of its state, which are never changed in place
 * @param result the tool's result, as JSON
 */
public record Task(
        String id,
        String owner,
        long revision,
        Instant createdAt,
        Instant expiresAt,
        TaskStatus status,
        long bytes,
        JsonObject details,
        @Nullable String result) {
    /** About what the smallest task takes. */
    private static final long MIN_BYTES = 1024;

    private static final String UPDATED = "lastUpdatedAt";
    private static final String MESSAGE = "statusMessage";
    private static final String PROGRESS = "progress";
    private static final String QUESTIONS = "inputRequests";
    private static final String ANSWERS = "inputResponses";
    private static final String ERROR = "error";
    private static final String SCOPES = "scopes";
    private static final String READ_ONLY = "readOnly";

    public static Task begin(String id, String owner, Instant now, Duration lifetime, TaskFeature.ToolCall call) {
        JsonObject details = new JsonObject()
                .set(UPDATED, now.toString())
                .setUnlessEmpty(SCOPES, call.scopes())
                .set(READ_ONLY, call.readOnly());
        long bytes = MIN_BYTES + call.request().exchange().execution().messageBytes();
        return new Task(id, owner, 1, now, now.plus(lifetime), TaskStatus.WORKING, bytes, details, null);
    }

    /** What a caller needs to see the task. */
    public List<String> scopes() {
        return details.texts(SCOPES);
    }

    /** The answers so far to the last questions, by key. */
    public JsonObject answers() {
        return details.object(ANSWERS);
    }

    /** Takes a report with the members of a progress notification. */
    public Task withProgress(JsonObject report, String message) {
        return next(status, copyDetails().set(PROGRESS, report).set(MESSAGE, message));
    }

    public Task asking(JsonObject questions) {
        return next(TaskStatus.INPUT_REQUIRED, copyDetails(ANSWERS).set(QUESTIONS, questions));
    }

    /** Takes the responses whose questions are open, and ignores the others. */
    public Task answered(JsonObject responses) {
        JsonObject open = new JsonObject().setAll(details.object(QUESTIONS));
        JsonObject answers = new JsonObject().setAll(answers());
        responses.forEach((key, response) -> {
            if (open.remove(key) != null) {
                if (!(response instanceof JsonObject)) {
                    throw ProtocolException.invalidParams("The response to " + key + " must be an object");
                }
                answers.put(key, response);
            }
        });
        if (answers.size() == answers().size()) {
            return this;
        }
        // Answers count until the task ends, since each later run of the method needs them.
        return new Task(
                id,
                owner,
                revision,
                createdAt,
                expiresAt,
                open.isEmpty() ? TaskStatus.WORKING : status,
                bytes + Json.write(answers).length - Json.write(answers()).length,
                copyDetails(QUESTIONS).setUnlessEmpty(QUESTIONS, open).set(ANSWERS, answers),
                result);
    }

    public Task completed(String result) {
        return end(TaskStatus.COMPLETED, new JsonObject(), result);
    }

    public Task failed(ProtocolException error) {
        JsonObject json = new JsonObject()
                .set("code", error.code())
                .set("message", error.getMessage())
                .setUnlessEmpty("data", error.data());
        return end(TaskStatus.FAILED, new JsonObject().set(ERROR, json).set(MESSAGE, error.getMessage()), null);
    }

    /** Fails a task whose work did not get to its end. */
    public Task cutOff(String cause) {
        return failed(new ProtocolException(ProtocolException.INTERNAL_ERROR, cause + " " + effect()));
    }

    public Task cancelled() {
        return end(TaskStatus.CANCELLED, new JsonObject().set(MESSAGE, "The task was cancelled. " + effect()), null);
    }

    private String effect() {
        return details.isTrue(READ_ONLY)
                ? "It changed nothing, so it is safe to repeat."
                : "It may have acted, in whole or in part, so check before you repeat it.";
    }

    /** Marks a changed state as the successor of the stored one. */
    public Task revisedAt(Instant now) {
        return new Task(
                id,
                owner,
                revision + 1,
                createdAt,
                expiresAt,
                status,
                bytes,
                copyDetails().set(UPDATED, now.toString()),
                result);
    }

    /** The members of the result of {@code tasks/get}. */
    public JsonObject toWire(Duration pollInterval) {
        return new JsonObject()
                .set("taskId", id)
                .set("status", status.wireName())
                .set(MESSAGE, details.get(MESSAGE))
                .set("createdAt", createdAt.toString())
                .set(UPDATED, details.get(UPDATED))
                .set("ttlMs", Duration.between(createdAt, expiresAt).toMillis())
                .set("pollIntervalMs", pollInterval.toMillis())
                .set(QUESTIONS, details.get(QUESTIONS))
                .set("result", result == null ? null : new RawJson(result))
                .set(ERROR, details.get(ERROR))
                .setUnlessEmpty("_meta", new JsonObject().set(TaskFeature.PROGRESS_KEY, details.get(PROGRESS)));
    }

    private Task next(TaskStatus status, JsonObject details) {
        return new Task(id, owner, revision, createdAt, expiresAt, status, bytes, details, result);
    }

    private Task end(TaskStatus status, JsonObject outcome, @Nullable String result) {
        long size = MIN_BYTES + Json.approximateLength(outcome) + (result == null ? 0 : result.length());
        return new Task(
                id,
                owner,
                revision,
                createdAt,
                expiresAt,
                status,
                size,
                copyDetails(MESSAGE, QUESTIONS, ANSWERS).setAll(outcome),
                result);
    }

    private JsonObject copyDetails(String... leftOut) {
        JsonObject copy = new JsonObject().setAll(details);
        for (String name : leftOut) {
            copy.remove(name);
        }
        return copy;
    }
}
