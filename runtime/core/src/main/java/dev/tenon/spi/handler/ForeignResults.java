package dev.tenon.spi.handler;

import static java.util.Objects.requireNonNull;

import dev.tenon.Content;
import dev.tenon.PromptMessage;
import dev.tenon.PromptResult;
import dev.tenon.ResourceContents;
import dev.tenon.ResourceResult;
import dev.tenon.ToolResult;
import dev.tenon.spi.json.Json;
import dev.tenon.spi.json.JsonObject;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Turns the protocol types of other frameworks, such as the SDK's {@code GetPromptResult}, into Tenon's. Jackson writes
 * each as the protocol's JSON, so none of their classes is named here. A value is a whole result, one part or a list of
 * parts. A string is read as Spring AI reads it.
 */
public final class ForeignResults {
    private static final Pattern TEXT_TYPE = Pattern.compile(
            "(text/[^;]*|application/(json|xml|javascript|ecmascript|x-httpd-php)|[^;]*[+](json|xml))\\s*(;.*)?",
            Pattern.CASE_INSENSITIVE);

    private ForeignResults() {}

    public static ToolResult tool(Object value, Call call) {
        JsonObject whole = whole(value, "type", "content", call);
        List<Content> content = new ArrayList<>();
        whole.objects("content").forEach(block -> content.add(ContentReader.block(block)));
        Object structured = whole.get("structuredContent");
        if (structured != null && content.isEmpty()) {
            content.add(Content.text(Json.writeText(structured)));
        }
        return new ToolResult(
                content,
                whole.isTrue("isError"),
                structured == null || structured instanceof JsonObject
                        ? (JsonObject) structured
                        : new JsonObject().set("result", structured),
                whole.object("_meta"));
    }

    public static PromptResult prompt(Object value, Call call) {
        JsonObject whole = whole(value, "role", "messages", call);
        List<PromptMessage> messages = new ArrayList<>();
        for (Object part : Json.items(whole.get("messages"))) {
            messages.add(
                    part instanceof String text
                            ? PromptMessage.assistant(text)
                            : ContentReader.message(JsonObject.from(part)));
        }
        return new PromptResult(messages, whole.object("_meta"));
    }

    /** A string is Base64 unless the media type is one of text. */
    public static ResourceResult resource(Object value, String mimeType, Call call) {
        JsonObject whole = whole(value, "uri", "contents", call);
        List<ResourceContents> contents = new ArrayList<>();
        for (Object part : Json.items(whole.get("contents"))) {
            if (!(part instanceof String text)) {
                contents.add(ContentReader.contents(JsonObject.from(part), mimeType));
            } else if (TEXT_TYPE.matcher(mimeType).matches()) {
                contents.add(ResourceContents.text(call.uri(), mimeType, text));
            } else {
                contents.add(new ResourceContents.Binary(call.uri(), mimeType, text));
            }
        }
        return new ResourceResult(contents, whole.object("_meta"));
    }

    /**
     * Returns the JSON of the whole result that a value stands for.
     *
     * @param memberOfPart a member that a part has and a whole result lacks
     * @param parts the member of a whole result that lists the parts
     */
    private static JsonObject whole(Object value, String memberOfPart, String parts, Call call) {
        if (value instanceof List<?> list) {
            return new JsonObject()
                    .set(parts, list.stream().map(part -> toJson(part, call)).toList());
        }
        Object json = toJson(value, call);
        return json instanceof JsonObject object && !object.containsKey(memberOfPart)
                ? object
                : new JsonObject().set(parts, List.of(json));
    }

    private static Object toJson(Object value, Call call) {
        if (value instanceof String) {
            return value;
        }
        byte[] json = call.codecs().keepingJavaNames().write(value, Object.class);
        return requireNonNull(Json.parse(json, 0, json.length));
    }
}
