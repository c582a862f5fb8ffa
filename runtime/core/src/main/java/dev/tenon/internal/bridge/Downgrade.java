package dev.tenon.internal.bridge;

import static dev.tenon.internal.bridge.Revision.V2025_03_26;
import static dev.tenon.internal.bridge.Revision.V2025_06_18;

import dev.tenon.Content;
import dev.tenon.internal.json.Trees;
import dev.tenon.internal.mapper.Blocks;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCMessage;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCNotification;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCResponse;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCResponse.JSONRPCError;
import io.modelcontextprotocol.modern.McpSchema.ErrorCodes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Reshapes the engine's replies to one request for an older revision. It copies, since definitions are shared. */
final class Downgrade {
    static final String SERVER_INFO_KEY = "io.modelcontextprotocol/serverInfo";

    private static final int RESOURCE_NOT_FOUND = -32002;

    private final Revision revision;
    private final String method;

    Downgrade(Revision revision, String method) {
        this.revision = revision;
        this.method = method;
    }

    JSONRPCMessage apply(JSONRPCMessage message) {
        if (message instanceof JSONRPCResponse response) {
            if (response.error() != null && response.error().code() == ErrorCodes.MISSING_REQUIRED_CLIENT_CAPABILITY) {
                return failure(response.id(), response.error().message());
            }
            return response.error() != null
                    ? JSONRPCResponse.error(response.id(), error(response.error()))
                    : JSONRPCResponse.result(response.id(), result(response.result()));
        }
        if (revision.isBefore(V2025_03_26)
                && message instanceof JSONRPCNotification notification
                && notification.method().equals("notifications/progress")) {
            return new JSONRPCNotification(notification.method(), without(notification.params(), "message"));
        }
        return message;
    }

    /** Fails the request. A tool's failure is a result, so that the model reads it. */
    JSONRPCResponse failure(Object id, String message) {
        return method.equals("tools/call")
                ? JSONRPCResponse.result(
                        id, Trees.object("content", List.of(Blocks.block(Content.text(message))), "isError", true))
                : JSONRPCResponse.error(id, new JSONRPCError(ErrorCodes.INTERNAL_ERROR, message));
    }

    private JSONRPCError error(JSONRPCError error) {
        return method.equals("resources/read") && Trees.members(error.data()).containsKey("uri")
                ? new JSONRPCError(RESOURCE_NOT_FOUND, error.message(), error.data())
                : error;
    }

    private Map<String, Object> result(Object modern) {
        Map<String, Object> result = without(modern, "resultType", "ttlMs", "cacheScope");
        Map<String, Object> meta = without(result.remove("_meta"), SERVER_INFO_KEY);
        if (!meta.isEmpty()) {
            result.put("_meta", meta);
        }
        if (revision.isBefore(V2025_06_18)) {
            result.remove("structuredContent");
            reshape(result, "content", this::block);
            reshape(result, "messages", this::promptMessage);
            reshape(result, "tools", this::tool);
            reshape(result, "prompts", prompt -> without(prompt, "title"));
        }
        return result;
    }

    private Object tool(Object modern) {
        Map<String, Object> tool = without(modern, "outputSchema");
        Object title = tool.remove("title");
        Map<String, Object> annotations = without(tool.remove("annotations"));
        if (title != null) {
            annotations.put("title", title);
        }
        if (!annotations.isEmpty() && !revision.isBefore(V2025_03_26)) {
            tool.put("annotations", annotations);
        }
        return tool;
    }

    private Object promptMessage(Object modern) {
        Map<String, Object> message = without(modern);
        message.computeIfPresent("content", (name, content) -> block(content));
        return message;
    }

    /** A kind that the client does not know would make it refuse the whole result. */
    private Object block(Object modern) {
        Map<String, Object> block = Trees.members(modern);
        String type = Trees.text(block, "type");
        if (type.equals("resource_link")) {
            String description = block.get("description") instanceof String text ? "\n" + text : "";
            return Trees.object("type", "text", "text", block.get("name") + ": " + block.get("uri") + description);
        }
        if (type.equals("audio") && revision.isBefore(V2025_03_26)) {
            Object blob =
                    Trees.object("uri", "audio:inline", "mimeType", block.get("mimeType"), "blob", block.get("data"));
            return Trees.object("type", "resource", "resource", blob);
        }
        return block;
    }

    private static void reshape(Map<String, Object> result, String name, UnaryOperator<Object> item) {
        if (result.get(name) instanceof List<?> items) {
            List<Object> reshaped = new ArrayList<>(items);
            reshaped.replaceAll(item);
            result.put(name, reshaped);
        }
    }

    private static Map<String, Object> without(@Nullable Object object, String... names) {
        Map<String, Object> copy = new LinkedHashMap<>(Trees.members(object));
        for (String name : names) {
            copy.remove(name);
        }
        return copy;
    }
}
