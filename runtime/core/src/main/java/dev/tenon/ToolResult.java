package dev.tenon;

import java.util.List;

/**
 * A tool's result that is not plain data. A tool that returns one has no output schema.
 *
 * @param content the blocks, in order
 * @param isError whether the call failed
 */
public record ToolResult(List<Content> content, boolean isError) {
    public ToolResult {
        content = List.copyOf(content);
    }

    /** Returns a successful result of these blocks. */
    public static ToolResult of(Content... content) {
        return new ToolResult(List.of(content), false);
    }

    /** Returns a successful result of one text block. */
    public static ToolResult text(String text) {
        return of(Content.text(text));
    }

    /** Returns a failure with a message for the model. */
    public static ToolResult error(String message) {
        return new ToolResult(List.of(Content.text(message)), true);
    }
}
