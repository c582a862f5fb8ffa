package dev.tenon.processor.model;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.HexFormat;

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
        try {
            String digest = "sha256:"
                    + HexFormat.of()
                            .formatHex(MessageDigest.getInstance("SHA-256").digest(bytes));
            return new EmbeddedFile(
                    uri,
                    name,
                    description,
                    mimeType,
                    Base64.getEncoder().encodeToString(bytes),
                    isText,
                    bytes.length,
                    digest);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JVM has SHA-256", e);
        }
    }
}
