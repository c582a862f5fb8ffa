package dev.tenon.samples.proxy.relay;

import dev.tenon.samples.proxy.http.Reply;
import dev.tenon.samples.proxy.rpc.Message;
import dev.tenon.spi.json.Json;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * One session with the app. Every session numbers its questions to the client afresh, so after the first their ids get
 * a prefix: a late answer to a lost session's question must never pass for the answer to a new one.
 *
 * @param number how many sessions came before
 * @param id "" when the app keeps no sessions
 * @param version "" until it is negotiated
 */
record Session(int number, String id, String version) {
    static final Session NONE = new Session(-1, "", "");

    private static final String PREFIX = "databricks-proxy/";

    Map<String, String> headers() {
        Map<String, String> headers = new HashMap<>(Map.of("Mcp-Session-Id", id, "MCP-Protocol-Version", version));
        headers.values().removeIf(String::isEmpty);
        return headers;
    }

    /** Whether the reply says that the app does not know this session, and so did not run the request. */
    boolean isLost(Reply reply) {
        return reply.status() == 404 && !id.isEmpty();
    }

    /** A message from the app, as the client is to see it. */
    Message toClient(Message message) {
        String pointer = message.isCancellation() ? "/params/requestId" : "/id";
        Object question = message.isCancellation() ? message.params().get("requestId") : message.id();
        return number <= 0 || question == null
                ? message
                : message.with(pointer, Json.writeText(prefix() + Json.writeText(question)));
    }

    /** The client's answer as the app is to see it, or nothing when another session asked. */
    Optional<Message> toApp(Message answer) {
        if (number <= 0) {
            return Optional.of(answer);
        }
        return answer.id() instanceof String question && question.startsWith(prefix())
                ? Optional.of(answer.with("/id", question.substring(prefix().length())))
                : Optional.empty();
    }

    private String prefix() {
        return PREFIX + number + "/";
    }
}
