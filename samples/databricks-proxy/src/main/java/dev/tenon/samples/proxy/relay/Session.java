package dev.tenon.samples.proxy.relay;

import dev.tenon.samples.proxy.http.Reply;
import dev.tenon.samples.proxy.rpc.Json;
import dev.tenon.samples.proxy.rpc.Message;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.StringNode;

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
        JsonNode question = message.tree().at(pointer);
        return number <= 0 || question.isMissingNode()
                ? message
                : message.with(pointer, StringNode.valueOf(prefix() + question).toString());
    }

    /** The client's answer as the app is to see it, or nothing when another session asked. */
    Optional<Message> toApp(Message answer) {
        String question = Json.string(answer.id());
        if (number <= 0) {
            return Optional.of(answer);
        }
        return question.startsWith(prefix())
                ? Optional.of(answer.with("/id", question.substring(prefix().length())))
                : Optional.empty();
    }

    private String prefix() {
        return PREFIX + number + "/";
    }
}
