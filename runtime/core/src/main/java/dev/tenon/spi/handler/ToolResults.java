package dev.tenon.spi.handler;

import dev.tenon.Content;
import dev.tenon.StructuredResult;
import dev.tenon.ToolResult;
import dev.tenon.spi.codec.Encoder;
import dev.tenon.spi.codec.Encoders;
import dev.tenon.spi.codec.FreeFormCodec;
import dev.tenon.spi.json.EncodedObject;
import dev.tenon.spi.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Turns what a tool's method returned into its result. */
public final class ToolResults {
    private ToolResults() {}

    public static ToolResult of(Content content) {
        return ToolResult.of(content);
    }

    public static ToolResult of(List<? extends Content> content) {
        return new ToolResult(List.copyOf(content), false);
    }

    /** For a {@code void} tool. Some hosts take a result with no content for a failure. */
    public static ToolResult done() {
        return ToolResult.text("Done");
    }

    public static ToolResult notFound() {
        return ToolResult.error("Not found");
    }

    /** For another framework's tool that returned nothing, which is a success there. An output schema needs an object all the same. */
    public static ToolResult nothing(boolean hasOutputSchema) {
        return hasOutputSchema ? withText("{}", "null") : ToolResult.text("null");
    }

    /** A scalar, as bare text. */
    public static <T> ToolResult text(@Nullable T value, Encoder<? super T> encoder, Call call) {
        return ToolResult.text(Encoders.toText(value, encoder, call.codecs()));
    }

    /** An object, as structured content and as the same JSON in text. */
    public static <T> ToolResult object(@Nullable T value, Encoder<? super T> encoder, Call call) {
        return structured(Encoders.toJson(value, encoder, call.codecs()), call);
    }

    /** Any other value, inside {@code {"result": ...}}, since older revisions allow only objects. */
    public static <T> ToolResult wrapped(@Nullable T value, Encoder<? super T> encoder, Call call) {
        return wrap(Encoders.toJson(value, encoder, call.codecs()), call);
    }

    /** A value whose JSON is known only once it is written, in whichever of those three ways fits that. */
    public static <T> ToolResult any(@Nullable T value, Encoder<? super T> encoder, Call call) {
        if (value instanceof Optional<?> optional) {
            return any(optional.orElse(null), FreeFormCodec.INSTANCE, call);
        }
        if (value instanceof ToolResult result) {
            return result;
        }
        if (value instanceof Content content) {
            return of(content);
        }
        if (value instanceof StructuredResult<?> whole) {
            return withExtras(any(whole.value(), FreeFormCodec.INSTANCE, call), whole);
        }
        String json = Encoders.toJson(value, encoder, call.codecs());
        if (json.startsWith("{") || json.startsWith("[")) {
            return structured(json, call);
        }
        return json.equals("null")
                ? (call.isForeign() ? ToolResult.text(json) : notFound())
                : ToolResult.text(json.startsWith("\"") ? String.valueOf(Json.parse(json)) : json);
    }

    /** Adds the blocks and the {@code _meta} of a {@link StructuredResult} to the result that its value gave. */
    public static ToolResult withExtras(ToolResult ofValue, StructuredResult<?> whole) {
        List<Content> content = new ArrayList<>(ofValue.content());
        content.addAll(whole.content());
        return new ToolResult(content, ofValue.isError(), ofValue.structuredContent(), whole.meta());
    }

    /** The application's mapper may write as a string what the processor took for an object. */
    private static ToolResult structured(String json, Call call) {
        return json.startsWith("{") ? withText(json, json) : wrap(json, call);
    }

    /** Other frameworks send the bare value as text, and their callers parse that. */
    private static ToolResult wrap(String json, Call call) {
        String wrapped = "{\"result\":" + json + "}";
        return withText(wrapped, call.isForeign() ? json : wrapped);
    }

    private static ToolResult withText(String object, String text) {
        return new ToolResult(List.of(Content.text(text)), false, new EncodedObject(object), Map.of());
    }
}
