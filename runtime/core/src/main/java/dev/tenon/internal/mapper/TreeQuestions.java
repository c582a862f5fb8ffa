package dev.tenon.internal.mapper;

import io.modelcontextprotocol.json.TypeRef;
import io.modelcontextprotocol.modern.McpSchema;
import java.util.Map;

/** A result that asks for input, with its requests as JSON trees. The SDK seals the state. */
public record TreeQuestions(Map<String, Object> requests, String requestState) implements McpSchema.InputRequired {
    @Override
    public Map<String, McpSchema.InputRequest> inputRequests() {
        return LeanMapper.INSTANCE.convertValue(requests, new TypeRef<Map<String, McpSchema.InputRequest>>() {});
    }

    @Override
    public String resultType() {
        return McpSchema.ResultType.INPUT_REQUIRED;
    }

    @Override
    public Map<String, Object> meta() {
        return Map.of();
    }
}
