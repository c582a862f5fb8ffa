package dev.tenon.spi.transport;

import dev.tenon.spi.json.Json;
import dev.tenon.spi.json.JsonObject;
import dev.tenon.spi.protocol.ProtocolException;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Checks and writes the outer level of JSON-RPC messages. */
public final class JsonRpc {
    private JsonRpc() {}

    /** Says why this is no request or notification, or returns null if it is one. */
    public static @Nullable String fault(@Nullable Object json) {
        if (!(json instanceof JsonObject message)) {
            return "A message must be a JSON object";
        }
        if (!"2.0".equals(message.get("jsonrpc"))) {
            return "jsonrpc must be \"2.0\"";
        }
        if (message.text("method") == null) {
            return "method is required and must be a string";
        }
        return message.containsKey("id") && !isId(message.get("id")) ? "id must be a string or a 64-bit integer" : null;
    }

    public static boolean isResponse(JsonObject message) {
        return !message.containsKey("method") && (message.containsKey("result") || message.containsKey("error"));
    }

    public static byte[] write(JsonObject members) {
        return Json.write(new JsonObject().set("jsonrpc", "2.0").setAll(members));
    }

    public static byte[] result(Object id, JsonObject result) {
        return write(new JsonObject().set("id", id).set("result", result));
    }

    /** With {@code nullId}, an id that cannot be repeated is written as null, and otherwise it is left out. */
    public static byte[] error(@Nullable Object id, ProtocolException error, boolean nullId) {
        JsonObject answer = new JsonObject();
        if (isId(id) || id instanceof BigInteger || id instanceof BigDecimal) {
            answer.put("id", id);
        } else if (nullId) {
            answer.put("id", null);
        }
        return write(answer.set(
                "error",
                new JsonObject()
                        .set("code", error.code())
                        .set("message", error.getMessage())
                        .setUnlessEmpty("data", error.data())));
    }

    private static boolean isId(@Nullable Object id) {
        return id instanceof String || id instanceof Integer || id instanceof Long;
    }
}
