package dev.tenon.samples.databricks.fake;

import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.util.Map;
import tools.jackson.databind.json.JsonMapper;

/** An answer of the fake workspace. */
public record Reply(int status, Object body, Map<String, String> headers) {
    /** Closes the connection without a word. */
    public static final Reply HANG_UP = new Reply(0, "", Map.of());

    public static Reply ok(Object body) {
        return new Reply(200, body, Map.of());
    }

    public static Reply error(int status, String code, String message) {
        return new Reply(status, Map.of("error_code", code, "message", message), Map.of());
    }

    public static Reply throttled(int seconds) {
        Reply error = error(429, "REQUEST_LIMIT_EXCEEDED", "Too many requests");
        return new Reply(429, error.body, Map.of("Retry-After", Integer.toString(seconds)));
    }

    void send(HttpExchange exchange) throws IOException {
        try (exchange) {
            if (status > 0) {
                byte[] bytes = JsonMapper.shared().writeValueAsBytes(body);
                headers.forEach(exchange.getResponseHeaders()::set);
                exchange.getResponseHeaders().set("Content-Type", "application/json");
                exchange.sendResponseHeaders(status, bytes.length);
                exchange.getResponseBody().write(bytes);
            }
        }
    }
}
