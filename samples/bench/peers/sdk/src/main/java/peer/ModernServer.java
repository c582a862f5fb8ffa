package peer;

import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.McpSchema.CallToolResult;
import io.modelcontextprotocol.modern.McpSchema.TextContent;
import io.modelcontextprotocol.modern.server.McpRequestContext;
import io.modelcontextprotocol.modern.server.McpServer;
import io.modelcontextprotocol.modern.server.McpSyncResponse;
import io.modelcontextprotocol.modern.server.feature.McpSyncTool;
import io.modelcontextprotocol.modern.server.feature.McpSyncToolRepository;
import io.modelcontextprotocol.modern.server.feature.ToolsFeature;
import io.modelcontextprotocol.modern.server.feature.ToolsPage;
import io.modelcontextprotocol.modern.server.transport.HttpServletMcpTransport;
import io.modelcontextprotocol.modern.server.transport.StdioMcpTransport;
import jakarta.servlet.http.HttpServlet;
import java.util.LinkedHashMap;
import java.util.Map;

/** The SDK's server for 2026-07-28. */
final class ModernServer implements McpSyncToolRepository {
    private static final McpJsonMapper JSON = McpJsonDefaults.getMapper();

    private final Map<String, McpSyncTool> tools = new LinkedHashMap<>();

    private ModernServer() {
        for (Tool tool : Tool.values()) {
            var builder = McpSchema.Tool.builder(tool.wireName, JSON, tool.inputSchema)
                    .description(tool.description);
            var definition = (tool == Tool.SEARCH ? builder.outputSchema(JSON, Tool.PAGE_SCHEMA) : builder).build();
            tools.put(
                    tool.wireName,
                    McpSyncTool.of(
                            definition,
                            (context, request) -> McpSyncResponse.result(result(tool.call(request.arguments())))));
        }
    }

    static void serveStdio() {
        new StdioMcpTransport(server(), JSON).start().block();
    }

    static HttpServlet servlet() {
        return HttpServletMcpTransport.builder(server()).build();
    }

    private static McpServer server() {
        return McpServer.builder()
                .serverInfo(new McpSchema.Implementation("bench", null, "1", null, null, null))
                .feature(ToolsFeature.ofSync(new ModernServer()))
                .build();
    }

    private static CallToolResult result(Object value) {
        var result = CallToolResult.builder();
        return (value instanceof String text
                        ? result.addContent(TextContent.builder(text).build())
                        : result.structuredContent(value))
                .build();
    }

    @Override
    public ToolsPage list(McpRequestContext context, String cursor) {
        return ToolsPage.of(tools.values().stream().map(McpSyncTool::definition).toList());
    }

    @Override
    public McpSyncTool find(McpRequestContext context, String name) {
        return tools.get(name);
    }
}
