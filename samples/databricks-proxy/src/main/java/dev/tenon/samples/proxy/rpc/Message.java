package dev.tenon.samples.proxy.rpc;

import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.NullNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A JSON-RPC message. Only its text is ever sent on, so numbers and unknown fields pass untouched.
 *
 * @param tree for looking into the message; a missing node when the text is not JSON
 */
public record Message(String text, JsonNode tree) {
    public static final int PARSE_ERROR = -32700;
    public static final int INVALID_REQUEST = -32600;
    public static final int METHOD_NOT_FOUND = -32601;
    public static final int INTERNAL_ERROR = -32603;
    public static final int HEADER_MISMATCH = -32020;

    public static Message of(String text) {
        return new Message(text, Json.read(text));
    }

    public static Message request(String id, String method, JsonNode params) {
        return of(envelope().put("id", id).put("method", method).set("params", params));
    }

    public static Message notification(String method) {
        return of(envelope().put("method", method));
    }

    private static Message of(JsonNode tree) {
        return new Message(tree.toString(), tree);
    }

    private static ObjectNode envelope() {
        return Json.object().put("jsonrpc", "2.0");
    }

    /** An error in answer to this message. */
    public Message error(int code, String message) {
        return error(Json.object().put("code", code).put("message", message));
    }

    /** An error in answer to this message, from a JSON-RPC error object. */
    public Message error(JsonNode error) {
        return of(envelope().set("id", hasId() ? id() : NullNode.getInstance()).set("error", error));
    }

    /** The messages of a batch, or else this message. */
    public List<Message> parts() {
        return tree.isArray()
                ? Json.elements(text, "").stream().map(Message::of).toList()
                : List.of(this);
    }

    /** This message with other JSON in place of the value at the pointer. */
    public Message with(String pointer, String json) {
        return of(Json.replace(text, pointer, json));
    }

    public JsonNode id() {
        return tree.path("id");
    }

    public String method() {
        return Json.string(tree.path("method"));
    }

    public JsonNode params() {
        return tree.path("params");
    }

    public JsonNode result() {
        return tree.path("result");
    }

    public boolean isRequest() {
        return !method().isEmpty() && hasId();
    }

    public boolean isNotification() {
        return !method().isEmpty() && !tree.has("id");
    }

    public boolean isResponse() {
        return !tree.has("method") && (tree.has("result") || isError());
    }

    public boolean isError() {
        return tree.at("/error/code").isInt() && tree.at("/error/message").isString();
    }

    public boolean isError(int code) {
        return isError() && tree.at("/error/code").intValue() == code;
    }

    public boolean isCancellation() {
        return isNotification() && method().equals("notifications/cancelled");
    }

    private boolean hasId() {
        return id().isString() || id().isNumber();
    }
}
