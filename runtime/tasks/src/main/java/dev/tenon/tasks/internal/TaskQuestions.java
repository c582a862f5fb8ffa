package dev.tenon.tasks.internal;

import dev.tenon.spi.json.JsonObject;
import dev.tenon.spi.protocol.ProtocolRequest;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Gives a task's questions keys that it has not used before, as the extension demands, and takes the answers back to the method's. */
final class TaskQuestions {
    private final Set<String> usedKeys = new HashSet<>();

    /** The method's key of each open question, by the key that the client sees. */
    private final Map<String, String> open = new HashMap<>();

    private String state = "";

    /** Opens the questions of a run that has unwound, and returns them by their new keys. */
    synchronized JsonObject open(JsonObject inputRequests, String state) {
        this.state = state;
        JsonObject renamed = new JsonObject();
        inputRequests.forEach((key, question) -> {
            String unused = key;
            for (int asking = 2; !usedKeys.add(unused); asking++) {
                unused = key + "-" + asking;
            }
            open.put(unused, key);
            renamed.put(unused, question);
        });
        return renamed;
    }

    /** Returns what the next run needs, once, when all open questions have their answers. */
    synchronized Optional<ProtocolRequest.Retry> close(JsonObject answers) {
        if (open.isEmpty() || !answers.keySet().containsAll(open.keySet())) {
            return Optional.empty();
        }
        JsonObject responses = new JsonObject();
        open.forEach((shown, key) -> responses.put(key, answers.get(shown)));
        open.clear();
        return Optional.of(new ProtocolRequest.Retry(responses, state));
    }
}
