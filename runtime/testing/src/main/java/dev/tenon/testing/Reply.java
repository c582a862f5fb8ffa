package dev.tenon.testing;

import static java.util.stream.Collectors.joining;

import dev.tenon.LogLevel;
import dev.tenon.spi.codec.BadInput;
import dev.tenon.spi.json.Json;
import dev.tenon.spi.json.JsonNodes;
import java.lang.reflect.Modifier;
import java.net.URI;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** The answer to one request, and what came with it. Asking for a value of a failure, or the reverse, fails the test. */
public final class Reply {
    private final String subject;
    private final String nameOrUri;
    private final JsonNode response;
    private final InProcessTransport transport;
    private final List<JsonNode> messages;

    /**
     * One progress notification.
     *
     * @param message empty when there was none
     */
    public record Progress(double done, double total, String message) {}

    /** One message to the client's log. */
    public record Log(LogLevel level, String message) {}

    Reply(String subject, String nameOrUri, JsonNode response, List<JsonNode> messages, InProcessTransport transport) {
        this.transport = transport;
        this.subject = subject;
        this.nameOrUri = nameOrUri;
        this.response = response;
        this.messages = List.copyOf(messages);
    }

    /** Whether this is an error result or a protocol error. */
    public boolean isError() {
        return response.has("error") || response.at("/result/isError").asBoolean(false);
    }

    /** The message of a failure. */
    public String error() {
        if (!isError()) {
            throw new AssertionError(subject + " should have failed, but gave: " + show(response.path("result")));
        }
        return response.has("error") ? response.at("/error/message").asString() : joinedText();
    }

    /** The whole result of a success, as the revision has it. */
    public JsonNode result() {
        if (isError()) {
            String hint = error().contains(" (reference ") ? "\nThe exception is on stderr, under that reference." : "";
            throw new AssertionError(subject + " failed: " + error() + hint);
        }
        return response.path("result");
    }

    /** The text of a success. Several blocks or messages are joined by line breaks. */
    public String text() {
        JsonNode result = result();
        if (blocks().noneMatch(block -> block.has("text"))) {
            throw new AssertionError(subject + " gave no text: " + show(result));
        }
        return joinedText();
    }

    /** The data of the first binary resource, image or sound. */
    public byte[] bytes() {
        JsonNode result = result();
        return blocks().flatMap(block -> Stream.of(block.path("blob"), block.path("data")))
                .filter(JsonNode::isString)
                .map(base64 -> Base64.getDecoder().decode(base64.asString()))
                .findFirst()
                .orElseThrow(() -> new AssertionError(subject + " gave no binary data: " + show(result)));
    }

    /** The text as JSON. A tool's list is under {@code result}. */
    public JsonNode json() {
        try {
            return JsonNodes.of(Json.parse(text()));
        } catch (JacksonException e) {
            throw new AssertionError(subject + " gave text that is not JSON: " + text(), e);
        }
    }

    /** The result as a value of the tool's type, read by Jackson with the server's naming. */
    public <T> T as(Class<T> type) {
        // A scalar is sent as bare text.
        if (Stream.of("{", "[", "\"").noneMatch(text().stripLeading()::startsWith)) {
            return convert(JsonNodes.of(text()), type);
        }
        JsonNode json = json();
        // A tool's result that is one of several subtypes stands under this name.
        boolean wrapped = Modifier.isAbstract(type.getModifiers())
                && !Map.class.isAssignableFrom(type)
                && !JsonNode.class.isAssignableFrom(type)
                && json.size() == 1
                && json.has("result");
        return convert(wrapped ? json.get("result") : json, type);
    }

    /** The list that a tool or resource returned, with each element read as by {@link #as}. */
    public <T> List<T> asList(Class<T> type) {
        JsonNode json = json();
        JsonNode list = json.isArray() ? json : json.path("result");
        if (!list.isArray()) {
            throw new AssertionError(subject + " gave no list: " + text());
        }
        return list.valueStream().map(each -> convert(each, type)).toList();
    }

    /** The progress that the call reported, in order. */
    public List<Progress> progress() {
        return params("notifications/progress")
                .map(each -> new Progress(
                        each.path("progress").asDouble(),
                        each.path("total").asDouble(0),
                        each.path("message").asString("")))
                .toList();
    }

    /** What the call logged to the client, at every level. */
    public List<Log> logs() {
        return params("notifications/message")
                .map(each -> new Log(
                        LogLevel.valueOf(each.path("level").asString().toUpperCase(Locale.ROOT)),
                        each.path("data").asString()))
                .toList();
    }

    /** The message of each form and page that the call showed. */
    public List<String> questions() {
        return params(ScriptedAnswers.ELICITATION)
                .map(each -> each.path("message").asString())
                .toList();
    }

    /** The link of each page that the call asked the user to open. */
    public List<URI> pages() {
        return params(ScriptedAnswers.ELICITATION)
                .filter(each -> each.has("url"))
                .map(each -> URI.create(each.path("url").asString()))
                .toList();
    }

    @Override
    public String toString() {
        return show(response.path(response.has("error") ? "error" : "result"));
    }

    /** Not the node's own toString, which needs a mapper, and so newer annotations than an application may have. */
    private String show(JsonNode json) {
        return transport.toJson(json).text();
    }

    private <T> T convert(JsonNode json, Class<T> type) {
        try {
            return transport.fromJson(json, type, nameOrUri);
        } catch (BadInput | JacksonException e) {
            throw new AssertionError(subject + " gave no " + type.getSimpleName() + ": " + show(json), e);
        }
    }

    private Stream<JsonNode> params(String method) {
        return messages.stream()
                .filter(each -> each.path("method").asString().equals(method))
                .map(each -> each.path("params"));
    }

    private Stream<JsonNode> blocks() {
        return Stream.of("content", "contents", "messages")
                .flatMap(list -> response.path("result").path(list).valueStream())
                .map(item -> item.has("role") ? item.path("content") : item)
                .map(block -> block.has("resource") ? block.path("resource") : block);
    }

    private String joinedText() {
        return blocks().filter(block -> block.has("text"))
                .map(block -> block.path("text").asString())
                .collect(joining("\n"));
    }
}
