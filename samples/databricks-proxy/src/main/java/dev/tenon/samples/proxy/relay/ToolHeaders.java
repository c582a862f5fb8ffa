package dev.tenon.samples.proxy.relay;

import dev.tenon.samples.proxy.rpc.Failure;
import dev.tenon.samples.proxy.rpc.Json;
import dev.tenon.samples.proxy.rpc.Log;
import dev.tenon.samples.proxy.rpc.Message;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonPointer;
import tools.jackson.databind.JsonNode;

/** Which arguments each tool wants mirrored into headers, as its schema says with {@code x-mcp-header}. */
final class ToolHeaders {
    private static final String KEYWORD = "x-mcp-header";
    private static final Pattern NAME = Pattern.compile("[\\w!#$%&'*+.^`|~-]+");
    private static final Set<String> TYPES = Set.of("string", "integer", "boolean");
    private static final Set<String> DATA = Set.of("const", "default", "enum", "examples");
    private static final Set<String> SCHEMA_MAPS =
            Set.of("properties", "patternProperties", "dependentSchemas", "$defs", "definitions");

    private final Map<String, Map<String, JsonPointer>> byTool = new ConcurrentHashMap<>();

    /** Learns from a {@code tools/list} response, and returns it without the tools that HTTP clients must reject. */
    Message learn(Message response) {
        JsonNode tools = response.result().path("tools");
        if (!tools.isArray()) {
            return response;
        }
        List<Integer> valid = IntStream.range(0, tools.size())
                .filter(i -> learn(tools.path(i)))
                .boxed()
                .toList();
        if (valid.size() == tools.size()) {
            return response;
        }
        List<String> texts = Json.elements(response.text(), "/result/tools");
        return response.with(
                "/result/tools", valid.stream().map(texts::get).collect(Collectors.joining(",", "[", "]")));
    }

    /** The headers for one call, not yet encoded. */
    Map<String, String> of(String tool, JsonNode arguments) {
        Map<String, String> headers = new LinkedHashMap<>();
        byTool.getOrDefault(tool, Map.of()).forEach((name, path) -> {
            JsonNode value = arguments.at(path);
            if (value.isValueNode() && !value.isNull()) {
                boolean whole = value.isNumber() && value.canConvertToLong();
                headers.put("Mcp-Param-" + name, whole ? Long.toString(value.longValue()) : value.asString());
            }
        });
        return headers;
    }

    private boolean learn(JsonNode tool) {
        String name = Json.string(tool.path("name"));
        Map<String, JsonPointer> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        try {
            collect(tool.path("inputSchema"), JsonPointer.empty(), headers);
            byTool.put(name, headers);
            return true;
        } catch (Failure e) {
            Log.say("Left out the tool " + tool.path("name") + ": its " + KEYWORD + " " + e.advice());
            byTool.remove(name);
            return false;
        }
    }

    /** The path is null once the way from the root has led through anything but {@code properties}. */
    private static void collect(JsonNode schema, @Nullable JsonPointer path, Map<String, JsonPointer> headers)
            throws Failure {
        if (schema.isArray()) {
            for (JsonNode element : schema) {
                collect(element, null, headers);
            }
        }
        for (Map.Entry<String, JsonNode> entry : schema.properties()) {
            String keyword = entry.getKey();
            if (keyword.equals(KEYWORD)) {
                add(schema, path, headers);
            } else if (SCHEMA_MAPS.contains(keyword)) {
                for (Map.Entry<String, JsonNode> child : entry.getValue().properties()) {
                    collect(
                            child.getValue(),
                            path != null && keyword.equals("properties") ? path.appendProperty(child.getKey()) : null,
                            headers);
                }
            } else if (!DATA.contains(keyword)) {
                collect(entry.getValue(), null, headers);
            }
        }
    }

    private static void add(JsonNode schema, @Nullable JsonPointer path, Map<String, JsonPointer> headers)
            throws Failure {
        String name = Json.string(schema.path(KEYWORD));
        JsonNode type = schema.path("type");
        List<String> types = (type.isArray() ? type.valueStream() : Stream.of(type))
                .map(Json::string)
                .filter(each -> !each.equals("null"))
                .toList();
        if (!NAME.matcher(name).matches()) {
            throw new Failure("is not a header name.");
        }
        if (path == null || !TYPES.containsAll(types)) {
            throw new Failure("is not on a string, integer or boolean that `properties` alone lead to.");
        }
        if (headers.put(name, path) != null) {
            throw new Failure("names one header twice.");
        }
    }
}
