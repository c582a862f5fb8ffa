package dev.tenon.internal.mapper;

import dev.tenon.Content;
import dev.tenon.PromptMessage;
import dev.tenon.ResourceContents;
import dev.tenon.internal.json.Trees;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Content as the newest revision spells it. */
public final class Blocks {
    private Blocks() {}

    public static List<Object> messages(List<PromptMessage> messages) {
        List<Object> trees = new ArrayList<>();
        for (PromptMessage message : messages) {
            trees.add(Trees.object(
                    "role", message.role().name().toLowerCase(Locale.ROOT), "content", block(message.content())));
        }
        return trees;
    }

    public static Map<String, Object> block(Content content) {
        if (content instanceof Content.Text text) {
            return Trees.object("type", "text", "text", text.text());
        }
        if (content instanceof Content.Image image) {
            return Trees.object("type", "image", "data", image.base64(), "mimeType", image.mimeType());
        }
        if (content instanceof Content.Audio audio) {
            return Trees.object("type", "audio", "data", audio.base64(), "mimeType", audio.mimeType());
        }
        if (content instanceof Content.Resource resource) {
            return Trees.object("type", "resource", "resource", contents(resource.contents()));
        }
        Content.Link link = (Content.Link) content;
        return Trees.object(
                "type", "resource_link",
                "uri", link.uri(),
                "name", link.name(),
                "description", link.description(),
                "mimeType", link.mimeType());
    }

    public static Map<String, Object> contents(ResourceContents contents) {
        Map<String, Object> tree = Trees.object("uri", contents.uri(), "mimeType", contents.mimeType());
        if (contents instanceof ResourceContents.Text text) {
            tree.put("text", text.text());
        } else {
            tree.put("blob", ((ResourceContents.Binary) contents).base64());
        }
        return tree;
    }
}
