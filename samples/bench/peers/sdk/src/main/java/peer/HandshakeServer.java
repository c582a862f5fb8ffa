package peer;

import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.transport.HttpServletStatelessServerTransport;
import io.modelcontextprotocol.server.transport.StdioServerTransportProvider;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import jakarta.servlet.http.HttpServlet;

/** The SDK's server for 2025-11-25. */
final class HandshakeServer {
    private static final McpJsonMapper JSON = McpJsonDefaults.getMapper();

    /** Runs a tool on the transport's thread, in place of the default hand-over to a pool. */
    private static final boolean IMMEDIATE = Boolean.getBoolean("immediate");

    private HandshakeServer() {}

    static void serveStdio() {
        var server = McpServer.sync(new StdioServerTransportProvider(JSON))
                .serverInfo("bench", "1")
                .immediateExecution(IMMEDIATE);
        for (Tool tool : Tool.values()) {
            server.toolCall(definition(tool), (exchange, request) -> call(tool, request));
        }
        server.build();
    }

    /** The stateless servlet, which has less to do than the one with sessions and streams. */
    static HttpServlet servlet() {
        var servlet = HttpServletStatelessServerTransport.builder().build();
        var server = McpServer.sync(servlet).serverInfo("bench", "1").immediateExecution(IMMEDIATE);
        for (Tool tool : Tool.values()) {
            server.toolCall(definition(tool), (context, request) -> call(tool, request));
        }
        server.build();
        return servlet;
    }

    private static McpSchema.Tool definition(Tool tool) {
        var builder =
                McpSchema.Tool.builder(tool.wireName, JSON, tool.inputSchema).description(tool.description);
        return (tool == Tool.SEARCH ? builder.outputSchema(JSON, Tool.PAGE_SCHEMA) : builder).build();
    }

    private static CallToolResult call(Tool tool, CallToolRequest request) {
        Object value = tool.call(request.arguments());
        var result = CallToolResult.builder();
        return (value instanceof String text ? result.addTextContent(text) : result.structuredContent(value)).build();
    }
}
