package dev.tenon.spi.protocol;

import dev.tenon.spi.json.JsonObject;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import java.util.function.Function;

/** The tasks extension, as the rest of the runtime sees it. The module tenon-tasks implements it. */
public interface TaskFeature extends ProtocolFeature {
    String EXTENSION = "io.modelcontextprotocol/tasks";
    String GET = "tasks/get";
    String UPDATE = "tasks/update";
    String CANCEL = "tasks/cancel";
    List<String> METHODS = List.of(GET, UPDATE, CANCEL);

    /** The key of a task's {@code _meta} that has the parameters of its last report of progress. */
    String PROGRESS_KEY = "dev.tenon/progress";

    /**
     * A call of a tool that may become a task, from a client that has opted in.
     *
     * @param scopes what the caller needs, also to read the result
     * @param method runs the interceptors and the method on another thread, for a request that stands in for this one
     * @param writer gives a result as the client's revision has it
     */
    record ToolCall(
            ProtocolRequest request,
            boolean readOnly,
            List<String> scopes,
            Function<ProtocolRequest, CompletionStage<ProtocolResult>> method,
            Function<ProtocolResult, JsonObject> writer) {}

    /** A subscription's wish to hear of changes to tasks. */
    interface Watch {
        /** Those of the wanted tasks that the caller has. */
        List<String> taskIds();

        /** Sends the state of each task now, and again when it changes, until the request ends. */
        void start(Consumer<JsonObject> out);
    }

    /** Runs the call. The result is a {@link ProtocolResult.Task} as soon as it starts one, and else the method's own. */
    CompletionStage<ProtocolResult> run(ToolCall call);

    /** Looks the tasks up, which may block. */
    Watch watch(ProtocolRequest listen, List<String> taskIds);

    /** Throws "missing capability" unless the request has opted in to tasks. */
    static void requireOptIn(ProtocolRequest request) {
        if (!request.client().acceptsTasks()) {
            throw new ProtocolException(
                    ProtocolException.MISSING_CLIENT_CAPABILITY,
                    "This call needs a task, but the client does not offer the extension " + EXTENSION,
                    new JsonObject().set("requiredCapabilities", Map.of("extensions", Map.of(EXTENSION, Map.of()))));
        }
    }
}
