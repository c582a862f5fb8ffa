package dev.tenon.processor.model;

import dev.tenon.spi.text.Sha256;
import java.util.Base64;

/**
 * A resource whose bytes are compiled into the server.
 *
 * @param description empty when there is none
 * @param isText whether the bytes are UTF-8
 * @param digest such as {@code sha256:9f86…}
 */
public record EmbeddedFile(
        String uri,
        String name,
        String description,
        String mimeType,
        String base64,
        boolean isText,
        int size,
        String digest) {
    public static EmbeddedFile of(
            String uri, String name, String description, String mimeType, byte[] bytes, boolean isText) {
        return new EmbeddedFile(
                uri,
                name,
                description,
                mimeType,
                Base64.getEncoder().encodeToString(bytes),
                isText,
                bytes.length,
                "sha256:" + Sha256.hex(bytes));
    }
}
