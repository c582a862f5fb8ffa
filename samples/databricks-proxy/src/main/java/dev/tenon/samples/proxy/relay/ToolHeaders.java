package dev.tenon.samples.proxy.relay;

import dev.tenon.samples.proxy.rpc.JsonText;
import dev.tenon.samples.proxy.rpc.Log;
import dev.tenon.samples.proxy.rpc.Message;
import dev.tenon.spi.json.Json;
import dev.tenon.spi.json.JsonObject;
import io.modelcontextprotocol.modern.McpSchema.Tool;
import io.modelcontextprotocol.modern.ToolParamHeaderAnnotations;
import io.modelcontextprotocol.modern.ToolParamHeaderAnnotations.Annotation;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Which arguments each tool wants mirrored into headers, as the SDK reads its schema's {@code x-mcp-header}. */
final class ToolHeaders {
    private final Map<String, List<Annotation>> byTool = new ConcurrentHashMap<>();

    /** Learns from a {@code tools/list} response, and returns it without the tools that HTTP clients must reject. */
    Message learn(Message response) {
        List<JsonObject> tools = response.result().objects("tools");
        List<Integer> valid = IntStream.range(0, tools.size())
                .filter(i -> learn(tools.get(i)))
                .boxed()
                .toList();
        if (valid.size() == tools.size()) {
            return response;
        }
        List<String> texts = JsonText.elements(response.text(), "/result/tools");
        return response.with(
                "/result/tools", valid.stream().map(texts::get).collect(Collectors.joining(",", "[", "]")));
    }

    /** The headers for one call, not yet encoded. */
    Map<String, String> of(String tool, JsonObject arguments) {
        Map<String, String> headers = new LinkedHashMap<>();
        for (Annotation header : byTool.getOrDefault(tool, List.of())) {
            Object value = arguments;
            for (String key : header.path()) {
                value = JsonObject.from(value).get(key);
            }
            if (value instanceof String || value instanceof Number || value instanceof Boolean) {
                headers.put("Mcp-Param-" + header.name(), text(value));
            }
        }
        return headers;
    }

    /** A whole number is written as one, however the client wrote it. */
    private static String text(Object value) {
        try {
            return value instanceof BigDecimal number ? Long.toString(number.longValueExact()) : value.toString();
        } catch (ArithmeticException notWhole) {
            return value.toString();
        }
    }

    private boolean learn(JsonObject tool) {
        String name = String.valueOf(tool.text("name"));
        // Only the schema is read, and the builder would refuse some names.
        ToolParamHeaderAnnotations headers = ToolParamHeaderAnnotations.parse(
                Tool.builder("tool", tool.object("inputSchema")).build());
        headers.invalid()
                .forEach(invalid ->
                        Log.say("Left out the tool " + Json.writeText(name) + " for its header " + invalid.describe()));
        byTool.put(name, headers.isValid() ? headers.valid() : List.of());
        return headers.isValid();
    }
}
