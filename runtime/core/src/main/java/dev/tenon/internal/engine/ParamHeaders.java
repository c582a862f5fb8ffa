package dev.tenon.internal.engine;

import dev.tenon.internal.catalog.Offer;
import io.modelcontextprotocol.modern.McpException;
import io.modelcontextprotocol.modern.McpSchema.ErrorCodes;
import io.modelcontextprotocol.modern.server.McpHeader;
import io.modelcontextprotocol.modern.server.McpHeaders;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Holds a tool's arguments to the {@code Mcp-Param} headers, on which a gateway may have routed or judged the call. */
final class ParamHeaders {
    private ParamHeaders() {}

    static void check(Offer tool, Map<String, Object> arguments, McpHeaders mirrored) {
        tool.headers().forEach((argument, name) -> {
            McpHeader header = mirrored.param((String) name);
            Object value = arguments.get(argument);
            if (header == null ? value != null : !matches(header.value(), value)) {
                throw new McpException(
                        ErrorCodes.HEADER_MISMATCH,
                        "The header Mcp-Param-" + name + " must be present exactly when the argument " + argument
                                + " is, with the same value");
            }
        });
    }

    private static boolean matches(@Nullable String header, @Nullable Object value) {
        if (header == null || value == null || value instanceof Map || value instanceof List) {
            return false;
        }
        if (value instanceof Number
                && !(value instanceof Double)
                && header.matches("-?[0-9]{1,100}(\\.[0-9]{1,100})?")) {
            return new BigDecimal(header).compareTo(new BigDecimal(value.toString())) == 0;
        }
        return header.equals(value.toString());
    }
}
