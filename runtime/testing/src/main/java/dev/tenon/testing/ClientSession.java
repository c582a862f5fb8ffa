package dev.tenon.testing;

import dev.tenon.spi.json.JsonObject;
import dev.tenon.spi.server.TenonVersion;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** The client's side of the protocol: the opening, and a request with all its rounds of questions. */
final class ClientSession {
    private static final String META = "io.modelcontextprotocol/";
    private static final Map<String, String> CLIENT = Map.of("name", "tenon-testing", "version", TenonVersion.VALUE);

    private final InProcessTransport transport;
    private final Revision revision;
    private final ScriptedAnswers script;
    private final JsonObject capabilities = new JsonObject();
    private final JsonNode opening;
    private int lastId;

    ClientSession(InProcessTransport transport, Revision revision, boolean answers, ScriptedAnswers script) {
        this.transport = transport;
        this.revision = revision;
        this.script = script;
        if (answers) {
            capabilities.put("sampling", Map.of());
            capabilities.put("roots", Map.of());
        }
        if (answers && revision.hasForms()) {
            capabilities.put("elicitation", revision.hasPages() ? Map.of("form", Map.of(), "url", Map.of()) : Map.of());
        }
        this.opening = open();
    }

    private JsonNode open() {
        if (!revision.hasHandshake()) {
            return request("Discovery", "server/discover", Map.of()).result();
        }
        JsonNode result = request(
                        "The handshake",
                        "initialize",
                        Map.of(
                                "protocolVersion",
                                revision.toString(),
                                "capabilities",
                                capabilities,
                                "clientInfo",
                                CLIENT))
                .result();
        transport.send(Map.of("method", "notifications/initialized"));
        request("The log level", "logging/setLevel", Map.of("level", "debug")).result();
        return result;
    }

    JsonNode opening() {
        return opening;
    }

    Reply request(String subject, String method, Map<String, ?> params) {
        List<JsonNode> received = new ArrayList<>();
        JsonObject round = new JsonObject().setAll(params);
        while (true) {
            JsonNode response = exchange(subject, method, round, received);
            JsonNode result = response.path("result");
            if (!result.path("resultType").asString("").equals("input_required")) {
                String nameOrUri = String.valueOf(round.getOrDefault("name", round.get("uri")));
                return new Reply(subject, nameOrUri, response, received, transport);
            }
            JsonObject answers = new JsonObject();
            result.path("inputRequests").forEachEntry((key, question) -> {
                received.add(question);
                answers.put(key, script.answer(subject, question));
            });
            round.put("inputResponses", answers);
            round.compute("requestState", (key, earlier) -> result.get(key));
        }
    }

    private JsonNode exchange(String subject, String method, JsonObject params, List<JsonNode> received) {
        int id = ++lastId;
        JsonObject meta = new JsonObject().setAll(params.object("_meta")).set("progressToken", id);
        if (!revision.hasHandshake()) {
            meta.putAll(Map.of(
                    META + "protocolVersion",
                    revision.toString(),
                    META + "clientCapabilities",
                    capabilities,
                    META + "clientInfo",
                    CLIENT,
                    META + "logLevel",
                    "debug"));
        }
        params.put("_meta", meta);
        InProcessTransport.Inbox inbox = transport.send(Map.of("id", id, "method", method, "params", params));
        try {
            JsonNode message = inbox.next(subject);
            for (; message.has("method"); message = inbox.next(subject)) {
                received.add(message);
                if (message.has("id")) {
                    transport.send(Map.of("id", message.get("id"), "result", script.answer(subject, message)));
                }
            }
            return message;
        } catch (AssertionError failure) {
            transport.send(Map.of("method", "notifications/cancelled", "params", Map.of("requestId", id)));
            throw failure;
        }
    }
}
