package dev.tenon.samples.proxy.rpc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.tenon.spi.json.JsonObject;
import dev.tenon.spi.transport.JsonRpc;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A JSON-RPC message. Only its text is ever sent on, so numbers and unknown fields pass untouched.
 *
 * @param json for looking into the message; null when the text is not JSON
 */
public record Message(String text, @Nullable Object json) {
    public static Message of(String text) {
        return new Message(text, JsonText.read(text));
    }

    public static Message request(String id, String method, JsonObject params) {
        return of(new JsonObject().set("id", id).set("method", method).set("params", params));
    }

    public static Message notification(String method) {
        return of(new JsonObject().set("method", method));
    }

    private static Message of(JsonObject members) {
        return of(new String(JsonRpc.write(members), UTF_8));
    }

    /** The messages of a batch, or else this message. */
    public List<Message> parts() {
        return json instanceof List
                ? JsonText.elements(text, "").stream().map(Message::of).toList()
                : List.of(this);
    }

    /** This message with other JSON in place of the value at the pointer. */
    public Message with(String pointer, String value) {
        return of(JsonText.replace(text, pointer, value));
    }

    /** The text on one line. In JSON, a bare line break can only be white space. */
    public byte[] line() {
        return text.replace('\n', ' ').replace('\r', ' ').getBytes(UTF_8);
    }

    public @Nullable Object id() {
        return members().get("id");
    }

    /** It is "" for a response. */
    public String method() {
        return requireNonNullElse(members().text("method"), "");
    }

    public JsonObject params() {
        return members().object("params");
    }

    public JsonObject result() {
        return members().object("result");
    }

    public JsonObject error() {
        return members().object("error");
    }

    public boolean isRequest() {
        return !method().isEmpty() && id() != null;
    }

    /** A gateway's {@code {"error": "text"}} is none. */
    public boolean isResponse() {
        return JsonRpc.isResponse(members()) && (members().containsKey("result") || isError());
    }

    public boolean isError() {
        return error().get("code") instanceof Integer && error().text("message") != null;
    }

    public boolean isError(int code) {
        return isError() && Integer.valueOf(code).equals(error().get("code"));
    }

    public boolean isCancellation() {
        return !isRequest() && method().equals("notifications/cancelled");
    }

    private JsonObject members() {
        return JsonObject.from(json);
    }
}
