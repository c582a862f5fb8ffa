package dev.tenon.internal.mapper;

import io.modelcontextprotocol.modern.McpSchema;
import java.util.Map;

/** A complete result that is already a JSON tree, so no record has to be built and taken apart again. */
public record TreeResult(Map<String, Object> members) implements McpSchema.Result {
    @Override
    public String resultType() {
        return McpSchema.ResultType.COMPLETE;
    }

    @Override
    public Map<String, Object> meta() {
        return Map.of();
    }
}
