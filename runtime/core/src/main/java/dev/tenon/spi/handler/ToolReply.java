package dev.tenon.spi.handler;

import static java.util.Objects.requireNonNull;

import dev.tenon.Content;
import dev.tenon.ToolResult;
import dev.tenon.spi.codec.Encoder;
import dev.tenon.spi.codec.Encoders;
import dev.tenon.spi.codec.ScalarCodec;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A tool's answer, ready for the wire.
 *
 * @param structuredJson a JSON object that satisfies the tool's output schema, if it has one
 */
public record ToolReply(ToolResult result, @Nullable String structuredJson) {
    public ToolReply {
        requireNonNull(result, "The tool returned null");
    }

    public static ToolReply of(ToolResult result) {
        return new ToolReply(result, null);
    }

    public static ToolReply of(Content content) {
        return of(ToolResult.of(content));
    }

    public static ToolReply of(List<? extends Content> content) {
        return of(new ToolResult(List.copyOf(content), false));
    }

    /** For a {@code void} tool. Some hosts take a result with no content for a failure. */
    public static ToolReply done() {
        return of(ToolResult.text("Done"));
    }

    public static ToolReply notFound() {
        return of(ToolResult.error("Not found"));
    }

    /** A scalar, as bare text. */
    public static <T> ToolReply text(@Nullable T value, ScalarCodec<T> codec) {
        return of(ToolResult.text(Encoders.toText(value, codec)));
    }

    /** An object, as structured content and as the same JSON in text. */
    public static <T> ToolReply object(@Nullable T value, Encoder<? super T> encoder) {
        String json = Encoders.toJson(value, encoder);
        return new ToolReply(ToolResult.text(json), json);
    }

    /** Any other value, inside {@code {"result": ...}}, since older revisions allow only objects. */
    public static <T> ToolReply wrapped(@Nullable T value, Encoder<? super T> encoder) {
        String json = "{\"result\":" + Encoders.toJson(value, encoder) + "}";
        return new ToolReply(ToolResult.text(json), json);
    }
}
