package dev.tenon.spi.protocol;

import static java.util.Objects.requireNonNull;

import dev.tenon.spi.json.JsonObject;
import dev.tenon.spi.protocol.RequestObserver.ObservedRequest;
import dev.tenon.spi.protocol.RequestObserver.ObservedServer;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Describes a request as OpenTelemetry's semantic conventions for MCP do, for any library of traces and metrics. A client
 * can send any name, so only those that the server declares are recorded.
 */
public record SemanticConventions(ObservedServer server) {
    public static final String METHOD = "mcp.method.name";
    public static final String TOOL = "gen_ai.tool.name";
    public static final String PROMPT = "gen_ai.prompt.name";
    public static final String VERSION = "mcp.protocol.version";
    public static final String ERROR_TYPE = "error.type";

    private static final int MAX_ID_LENGTH = 128;

    /** The conventions do not count these against the server. */
    private static final Set<Integer> CALLERS_MISTAKES = Set.of(
            ProtocolException.PARSE_ERROR,
            ProtocolException.INVALID_REQUEST,
            ProtocolException.METHOD_NOT_FOUND,
            ProtocolException.INVALID_PARAMS,
            ProtocolException.RESOURCE_NOT_FOUND);

    /** The attributes of both the span and the histogram. Each has a bounded number of values. */
    public Map<String, String> ofRequest(ObservedRequest request) {
        Map<String, String> attributes = new HashMap<>();
        attributes.put(METHOD, request.known() ? request.method() : "_OTHER");
        String name = request.params().text("name");
        if (request.method().equals(ProtocolMethod.CALL_TOOL)) {
            attributes.put("gen_ai.operation.name", "execute_tool");
            if (name != null && server.tools().contains(name)) {
                attributes.put(TOOL, name);
            }
        } else if (request.method().equals("prompts/get")
                && name != null
                && server.prompts().contains(name)) {
            attributes.put(PROMPT, name);
        }
        if (request.version() != null) {
            attributes.put(VERSION, request.version().date());
        }
        if (request.sender().channel() == Sender.Channel.STDIO) {
            attributes.put("network.transport", "pipe");
        } else if (request.sender().channel() == Sender.Channel.HTTP) {
            attributes.put("network.transport", "tcp");
            attributes.put("network.protocol.name", "http");
        }
        return attributes;
    }

    /** The attributes that have too many values for a metric. */
    public Map<String, String> ofSpanOnly(ObservedRequest request) {
        String id = request.id().toString();
        Map<String, String> attributes = new HashMap<>();
        attributes.put("jsonrpc.request.id", id.substring(0, Math.min(id.length(), MAX_ID_LENGTH)));
        // A URI that fills in a template holds the method's arguments.
        String uri = request.params().text("uri");
        if (request.method().startsWith("resources/")
                && uri != null
                && server.resources().contains(uri)) {
            attributes.put("mcp.resource.uri", uri);
        }
        return attributes;
    }

    /** Takes the attributes that {@link #ofRequest} gave. */
    public static String spanName(Map<String, String> request) {
        String method = requireNonNull(request.get(METHOD));
        String target = request.containsKey(TOOL) ? request.get(TOOL) : request.get(PROMPT);
        return target == null ? method : method + " " + target;
    }

    /** With neither a result nor an error, the request was cancelled. */
    public static Map<String, String> ofOutcome(
            Map<String, String> request, @Nullable JsonObject result, @Nullable ProtocolException error) {
        if (error != null) {
            String code = Integer.toString(error.code());
            return CALLERS_MISTAKES.contains(error.code())
                    ? Map.of("rpc.status_code", code)
                    : Map.of("rpc.status_code", code, ERROR_TYPE, code);
        }
        if (result == null) {
            // Cancelling is the ordinary way to end a subscription.
            return ProtocolMethod.LISTEN.equals(request.get(METHOD)) ? Map.of() : Map.of(ERROR_TYPE, "cancelled");
        }
        return result.isTrue("isError") ? Map.of(ERROR_TYPE, "tool_error") : Map.of();
    }
}
