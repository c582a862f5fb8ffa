package dev.tenon.samples.databricks.fake;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * A request to the fake workspace.
 *
 * @param line the method and the path, still encoded
 * @param credential the Authorization header without its scheme
 */
public record Call(String line, Map<String, String> query, String credential, String body) {
    static Call of(HttpExchange exchange) throws IOException {
        Map<String, String> query = new HashMap<>();
        for (String pair :
                requireNonNullElse(exchange.getRequestURI().getRawQuery(), "").split("&", -1)) {
            String[] parts = pair.split("=", 2);
            query.put(parts[0], URLDecoder.decode(parts[parts.length - 1], UTF_8));
        }
        return new Call(
                exchange.getRequestMethod() + " " + exchange.getRequestURI().getRawPath(),
                query,
                requireNonNullElse(exchange.getRequestHeaders().getFirst("Authorization"), "")
                        .replaceFirst("^\\w+ ", ""),
                new String(exchange.getRequestBody().readAllBytes(), UTF_8));
    }

    public JsonNode json() {
        return JsonMapper.shared().readTree(body);
    }
}
