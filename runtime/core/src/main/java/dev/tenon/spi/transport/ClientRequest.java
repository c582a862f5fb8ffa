package dev.tenon.spi.transport;

import dev.tenon.spi.json.JsonObject;
import dev.tenon.spi.protocol.TaskFeature;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A client's side of one request, through its rounds of questions and its task, to the final response. */
public final class ClientRequest {
    /** The server is in this process, so asking often costs little. */
    private static final long POLL_MILLIS = 20;

    /** The client that makes the request. */
    public interface Client {
        /** Sends one request, and returns its whole response. */
        JsonObject exchange(String method, JsonObject params);

        /** Returns the result for a question, which has a {@code method} and {@code params}. */
        Object answer(JsonObject question);

        /** Takes a task's state at each poll. */
        default void polled(JsonObject task) {}

        /** Takes a task's new progress, in the form of a notification. */
        void notified(JsonObject notification);
    }

    private final Client client;

    public ClientRequest(Client client) {
        this.client = client;
    }

    /** Returns the first response that is not a question. It may be the handle of a task. */
    public JsonObject send(String method, Map<String, ?> params) {
        JsonObject round = new JsonObject().setAll(params);
        while (true) {
            JsonObject response = client.exchange(method, round);
            JsonObject result = response.object("result");
            if (!"input_required".equals(result.get("resultType"))) {
                return response;
            }
            round = new JsonObject()
                    .setAll(params)
                    .set("inputResponses", answers(result))
                    .set("requestState", result.get("requestState"));
        }
    }

    /** Returns the id of the task that a response hands out, or null if it is any other response. */
    public static @Nullable String taskIdOf(JsonObject response) {
        JsonObject result = response.object("result");
        return "task".equals(result.get("resultType")) ? result.text("taskId") : null;
    }

    /** Answers the task's questions until it ends, and returns the response that the call would have had in line. */
    public JsonObject await(String taskId) throws InterruptedException {
        JsonObject lastProgress = new JsonObject();
        while (true) {
            JsonObject response = client.exchange(TaskFeature.GET, new JsonObject().set("taskId", taskId));
            if (response.containsKey("error")) {
                return response;
            }
            JsonObject task = response.object("result");
            client.polled(task);
            JsonObject progress = task.object("_meta").object(TaskFeature.PROGRESS_KEY);
            if (!progress.equals(lastProgress)) {
                lastProgress = progress;
                client.notified(
                        new JsonObject().set("method", "notifications/progress").set("params", progress));
            }
            switch (task.requireText("status")) {
                case "completed" -> {
                    return new JsonObject().set("result", task.get("result"));
                }
                case "failed" -> {
                    return new JsonObject().set("error", task.get("error"));
                }
                case "cancelled" -> {
                    return new JsonObject()
                            .set("error", Map.of("message", task.getOrDefault("statusMessage", "Cancelled")));
                }
                case "input_required" -> {
                    JsonObject updated = client.exchange(
                            TaskFeature.UPDATE,
                            new JsonObject().set("taskId", taskId).set("inputResponses", answers(task)));
                    if (updated.containsKey("error")) {
                        return updated;
                    }
                }
                default -> Thread.sleep(POLL_MILLIS);
            }
        }
    }

    private JsonObject answers(JsonObject asking) {
        JsonObject answers = new JsonObject();
        asking.object("inputRequests")
                .forEach((key, question) -> answers.put(key, client.answer(JsonObject.from(question))));
        return answers;
    }
}
