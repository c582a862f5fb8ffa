package dev.tenon;

import static java.util.Objects.requireNonNull;

import java.util.Base64;

/** What a resource holds. Return it from an {@link McpResource} method when the media type differs between reads. */
public sealed interface ResourceContents {
    /** Returns text contents. */
    static ResourceContents text(String uri, String mimeType, String text) {
        return new Text(uri, mimeType, text);
    }

    /** Returns binary contents. */
    static ResourceContents binary(String uri, String mimeType, byte[] data) {
        return new Binary(uri, mimeType, Base64.getEncoder().encodeToString(data));
    }

    /** The resource's URI. */
    String uri();

    /** The media type. */
    String mimeType();

    /** Text contents. */
    record Text(String uri, String mimeType, String text) implements ResourceContents {
        public Text {
            requireNonNull(uri, "uri");
            requireNonNull(mimeType, "mimeType");
            requireNonNull(text, "text");
        }
    }

    /** Binary contents. */
    record Binary(String uri, String mimeType, String base64) implements ResourceContents {
        public Binary {
            requireNonNull(uri, "uri");
            requireNonNull(mimeType, "mimeType");
            requireNonNull(base64, "base64");
        }
    }
}
