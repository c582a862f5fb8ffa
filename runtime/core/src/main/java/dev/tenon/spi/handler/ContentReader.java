package dev.tenon.spi.handler;

import static java.util.Objects.requireNonNullElse;

import dev.tenon.Annotations;
import dev.tenon.Content;
import dev.tenon.Icon;
import dev.tenon.PromptMessage;
import dev.tenon.ResourceContents;
import dev.tenon.spi.codec.BadResult;
import dev.tenon.spi.json.JsonObject;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Reads content, and what describes it, from the protocol's JSON. */
public final class ContentReader {
    private ContentReader() {}

    /** Reads the {@code icons} of a definition. */
    public static List<Icon> icons(JsonObject owner) {
        List<Icon> icons = new ArrayList<>();
        for (JsonObject icon : owner.objects("icons")) {
            String theme = requireNonNullElse(icon.text("theme"), "any");
            icons.add(new Icon(
                    icon.requireText("src"),
                    icon.text("mimeType"),
                    icon.texts("sizes"),
                    Icon.Theme.valueOf(theme.toUpperCase(Locale.ROOT))));
        }
        return icons;
    }

    /** Reads the {@code annotations} of a resource or a block. */
    public static Annotations annotations(JsonObject owner) {
        JsonObject json = owner.object("annotations");
        List<PromptMessage.Role> audience = new ArrayList<>();
        for (String role : json.texts("audience")) {
            audience.add(role(role));
        }
        Number priority = json.number("priority");
        String lastModified = json.text("lastModified");
        return new Annotations(
                audience,
                priority == null ? null : priority.doubleValue(),
                lastModified == null || lastModified.isEmpty() ? null : Instant.parse(lastModified));
    }

    static PromptMessage message(JsonObject json) {
        return new PromptMessage(role(json.requireText("role")), block(json.object("content")));
    }

    static Content block(JsonObject json) {
        Content block = switch (json.requireText("type")) {
            case "text" -> Content.text(json.requireText("text"));
            case "image" -> new Content.Image(json.requireText("data"), json.requireText("mimeType"));
            case "audio" -> new Content.Audio(json.requireText("data"), json.requireText("mimeType"));
            case "resource" -> Content.resource(contents(json.object("resource"), ""));
            case "resource_link" -> link(json);
            default -> throw new BadResult("holds a block of the unknown type " + json.text("type"));
        };
        return block.withAnnotations(annotations(json)).withMeta(json.object("_meta"));
    }

    /** Contents without a media type get the resource's, or else the most general one. */
    static ResourceContents contents(JsonObject json, String declaredMimeType) {
        String text = json.text("text");
        String general = text != null ? "text/plain" : "application/octet-stream";
        String mimeType =
                requireNonNullElse(json.text("mimeType"), declaredMimeType.isEmpty() ? general : declaredMimeType);
        return text != null
                ? new ResourceContents.Text(json.requireText("uri"), mimeType, text, json.object("_meta"))
                : new ResourceContents.Binary(
                        json.requireText("uri"), mimeType, json.requireText("blob"), json.object("_meta"));
    }

    private static Content link(JsonObject json) {
        Number size = json.number("size");
        return new Content.Link(
                json.requireText("uri"),
                json.requireText("name"),
                json.text("description"),
                json.text("mimeType"),
                json.text("title"),
                size == null ? null : size.longValue(),
                icons(json),
                Annotations.NONE,
                Map.of());
    }

    private static PromptMessage.Role role(String name) {
        return PromptMessage.Role.valueOf(name.toUpperCase(Locale.ROOT));
    }
}
