package dev.tenon.cli.internal;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tenon.spi.json.JsonObject;
import dev.tenon.spi.protocol.TaskFeature;
import dev.tenon.spi.transport.ClientRequest;
import dev.tenon.spi.transport.LocalClient;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The command line as a client. It waits for tasks, shows progress and logs, and on a terminal asks the user. */
final class CommandClient implements ClientRequest.Client {
    private final LocalClient server;
    private final @Nullable Terminal terminal = Terminal.find();

    CommandClient(LocalClient server) {
        this.server = server;
    }

    /** Returns the final response. */
    JsonObject request(String method, JsonObject params) throws InterruptedException {
        ClientRequest request = new ClientRequest(this);
        try {
            JsonObject response = request.send(method, params);
            String taskId = ClientRequest.taskIdOf(response);
            return taskId == null ? response : request.await(taskId);
        } finally {
            clearProgress();
        }
    }

    @Override
    public JsonObject exchange(String method, JsonObject params) {
        JsonObject capabilities = new JsonObject()
                .set("extensions", Map.of(TaskFeature.EXTENSION, Map.of()))
                .set("elicitation", terminal == null ? null : Map.of("form", Map.of()));
        return server.request(method, params, capabilities, this::notified);
    }

    @Override
    public Object answer(JsonObject question) {
        clearProgress();
        return new TerminalForm(requireNonNull(terminal)).fillIn(question.object("params"));
    }

    @Override
    public void notified(JsonObject notification) {
        JsonObject params = notification.object("params");
        Number done = params.number("progress");
        if (params.containsKey("level")) {
            clearProgress();
            System.err.println("[" + params.get("level") + "] " + params.get("data"));
        } else if (done != null && terminal != null) {
            terminal.showProgress(done, params.number("total"), requireNonNullElse(params.text("message"), ""));
        } else if (done != null) {
            String total = params.containsKey("total") ? "/" + params.get("total") : "";
            System.err.println(("[" + done + total + "] " + params.getOrDefault("message", "")).strip());
        }
    }

    private void clearProgress() {
        if (terminal != null) {
            terminal.clearProgress();
        }
    }
}
