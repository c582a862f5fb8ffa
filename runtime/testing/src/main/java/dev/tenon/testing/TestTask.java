package dev.tenon.testing;

import dev.tenon.spi.protocol.TaskFeature;
import java.util.Map;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;

/** A task that {@link TestClient#startTask} has begun. */
public final class TestTask {
    private final String id;
    private final ClientSession session;
    private final Supplier<Reply> end;

    TestTask(String id, ClientSession session, Supplier<Reply> end) {
        this.id = id;
        this.session = session;
        this.end = end;
    }

    /** The task's id. */
    public String id() {
        return id;
    }

    /** Its status now, such as {@code working} or {@code completed}. */
    public String status() {
        return send(TaskFeature.GET).path("status").asString();
    }

    /** Its status message now, or the empty string. */
    public String statusMessage() {
        return send(TaskFeature.GET).path("statusMessage").asString("");
    }

    /** Cancels it, unless it has ended. */
    public void cancel() {
        send(TaskFeature.CANCEL);
    }

    /** Answers its questions as lined up, and returns its outcome. A task that failed or was cancelled gives an error. */
    public Reply await() {
        return end.get();
    }

    private JsonNode send(String method) {
        return session.request(method, method, Map.of("taskId", id)).result();
    }
}
