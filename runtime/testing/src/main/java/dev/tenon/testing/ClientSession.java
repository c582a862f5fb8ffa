package dev.tenon.testing;

import static java.util.Objects.requireNonNull;

import dev.tenon.spi.json.JsonNodes;
import dev.tenon.spi.json.JsonObject;
import dev.tenon.spi.protocol.ProtocolMethod;
import dev.tenon.spi.protocol.TaskFeature;
import dev.tenon.spi.server.TenonVersion;
import dev.tenon.spi.transport.ClientRequest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The client's side of the protocol: the opening, and a request with all its rounds of questions and its task. */
final class ClientSession {
    private static final String META = "io.modelcontextprotocol/";
    private static final Map<String, String> CLIENT = Map.of("name", "tenon-testing", "version", TenonVersion.VALUE);

    private final InProcessTransport transport;
    private final Revision revision;
    private final ScriptedAnswers script;
    private final JsonObject capabilities = new JsonObject();
    private final JsonNode opening;
    private int lastId;

    ClientSession(
            InProcessTransport transport,
            Revision revision,
            boolean answers,
            JsonObject extensions,
            ScriptedAnswers script) {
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
        JsonObject declared = new JsonObject().setAll(extensions);
        if (revision.hasHandshake()) {
            declared.remove(TaskFeature.EXTENSION);
        }
        capabilities.setUnlessEmpty("extensions", declared);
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
        Conversation conversation = new Conversation(subject, method, params);
        return conversation.taskId == null ? conversation.reply(conversation.first) : conversation.await();
    }

    TestTask startTask(String subject, Map<String, ?> params) {
        Conversation conversation = new Conversation(subject, ProtocolMethod.CALL_TOOL, params);
        if (conversation.taskId == null) {
            throw new AssertionError(
                    subject + " did not become a task, but gave: " + conversation.reply(conversation.first));
        }
        return new TestTask(conversation.taskId, this, conversation::await);
    }

    /** One request that has been sent, and all that has come with it. */
    private final class Conversation implements ClientRequest.Client {
        private final String subject;
        private final String nameOrUri;
        private final List<JsonNode> received = new ArrayList<>();
        private final JsonObject first;
        private final @Nullable String taskId;
        private @Nullable Object lastUpdate;
        private long silentSince;

        Conversation(String subject, String method, Map<String, ?> params) {
            this.subject = subject;
            this.nameOrUri = String.valueOf(params.containsKey("name") ? params.get("name") : params.get("uri"));
            this.first = new ClientRequest(this).send(method, params);
            this.taskId = method.equals(ProtocolMethod.CALL_TOOL) ? ClientRequest.taskIdOf(first) : null;
        }

        Reply reply(JsonObject response) {
            return new Reply(subject, nameOrUri, JsonNodes.of(response), received, transport);
        }

        Reply await() {
            String id = requireNonNull(taskId);
            lastUpdate = null;
            try {
                return reply(new ClientRequest(this).await(id));
            } catch (InterruptedException e) {
                cancelTask(id);
                Thread.currentThread().interrupt();
                throw new AssertionError(subject + " was interrupted, and was cancelled.", e);
            } catch (AssertionError failure) {
                cancelTask(id);
                throw failure;
            }
        }

        private void cancelTask(String id) {
            exchange(TaskFeature.CANCEL, new JsonObject().set("taskId", id));
        }

        @Override
        public void polled(JsonObject task) {
            if (!task.requireText("lastUpdatedAt").equals(lastUpdate)) {
                lastUpdate = task.get("lastUpdatedAt");
                silentSince = System.nanoTime();
            }
            transport.requireWithinTimeout(subject, Duration.ofNanos(System.nanoTime() - silentSince));
        }

        @Override
        public void notified(JsonObject notification) {
            received.add(JsonNodes.of(notification));
        }

        @Override
        public Object answer(JsonObject question) {
            notified(question);
            return script.answer(subject, JsonNodes.of(question));
        }

        @Override
        public JsonObject exchange(String method, JsonObject params) {
            int id = ++lastId;
            InProcessTransport.Inbox inbox =
                    transport.send(Map.of("id", id, "method", method, "params", withMeta(params, id)));
            try {
                JsonObject message = inbox.next(subject);
                for (; message.containsKey("method"); message = inbox.next(subject)) {
                    if (message.containsKey("id")) {
                        transport.send(Map.of("id", message.get("id"), "result", answer(message)));
                    } else {
                        notified(message);
                    }
                }
                return message;
            } catch (AssertionError failure) {
                transport.send(Map.of("method", "notifications/cancelled", "params", Map.of("requestId", id)));
                throw failure;
            }
        }
    }

    private JsonObject withMeta(JsonObject params, int id) {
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
        return params.set("_meta", meta);
    }
}
