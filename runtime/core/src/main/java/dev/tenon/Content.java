package dev.tenon;

import static java.util.Objects.requireNonNull;

import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** One block of a {@link ToolResult} or a {@link PromptMessage}. A tool may also return one, or a list of them. */
public sealed interface Content {
    /** Returns a block of text. */
    static Content text(String text) {
        return new Text(text);
    }

    /** Returns an image, such as {@code image/png}. */
    static Content image(byte[] data, String mimeType) {
        return new Image(Base64.getEncoder().encodeToString(data), mimeType);
    }

    /** Returns a sound, such as {@code audio/wav}. */
    static Content audio(byte[] data, String mimeType) {
        return new Audio(Base64.getEncoder().encodeToString(data), mimeType);
    }

    /** Returns a resource with its contents. */
    static Content resource(ResourceContents contents) {
        return new Resource(contents);
    }

    /** Returns a link to a resource that the client may read. */
    static Content link(String uri, String name) {
        return new Link(uri, name, null, null);
    }

    /** Text. */
    record Text(String text) implements Content {
        public Text {
            requireNonNull(text, "text");
        }
    }

    /** An image. */
    record Image(String base64, String mimeType) implements Content {
        public Image {
            requireNonNull(base64, "base64");
            requireNonNull(mimeType, "mimeType");
        }
    }

    /** A sound. */
    record Audio(String base64, String mimeType) implements Content {
        public Audio {
            requireNonNull(base64, "base64");
            requireNonNull(mimeType, "mimeType");
        }
    }

    /** An embedded resource. */
    record Resource(ResourceContents contents) implements Content {
        public Resource {
            requireNonNull(contents, "contents");
        }
    }

    /** A link to a resource. */
    record Link(
            String uri,
            String name,
            @Nullable String description,
            @Nullable String mimeType) implements Content {
        public Link {
            requireNonNull(uri, "uri");
            requireNonNull(name, "name");
        }
    }
}
