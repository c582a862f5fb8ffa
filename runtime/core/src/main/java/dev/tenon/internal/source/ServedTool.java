package dev.tenon.internal.source;

import dev.tenon.ToolDefinition;
import dev.tenon.spi.handler.Handlers;
import dev.tenon.spi.protocol.TaskUse;
import java.util.List;
import java.util.Map;

/**
 * A tool.
 *
 * @param arguments the names of its arguments
 * @param headers the name after {@code Mcp-Param-}, by the argument that the header repeats
 */
public record ServedTool(
        ToolDefinition definition,
        Handlers handlers,
        CallLimits limits,
        TaskUse task,
        boolean isForeign,
        List<String> arguments,
        Map<String, String> headers,
        boolean needsViews)
        implements Served {}
