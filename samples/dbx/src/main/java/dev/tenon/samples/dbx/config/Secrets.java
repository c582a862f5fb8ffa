package dev.tenon.samples.dbx.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.ToolException;
import java.security.GeneralSecurityException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** What {@code dbx.db} keeps apart from a connection, in plain text or encrypted. */
final class Secrets {
    private static final String ENVELOPE = "dbxenc1\\.[\\w-]{16}\\.[\\w-]{22,}";
    private static final int TAG_BITS = 128;

    /** The connection's id, and the field of the connection that the secret stands for. */
    record Name(String connection, String field) {}

    private final Map<Name, String> plain;
    private final Map<Name, String> encrypted;
    private final SecretKeys keys;

    Secrets(Map<Name, String> plain, Map<Name, String> encrypted, SecretKeys keys) {
        this.plain = plain;
        this.encrypted = encrypted;
        this.keys = keys;
    }

    Optional<String> get(SavedConnection connection, String field) {
        Name name = new Name(connection.id(), field);
        String envelope = encrypted.get(name);
        if (envelope == null) {
            return Optional.ofNullable(plain.get(name));
        }
        String subject = "DBX has encrypted the " + field + " of \"" + connection.name() + "\"";
        if (!envelope.matches(ENVELOPE)) {
            throw unreadable(subject);
        }
        try {
            return Optional.of(keys.open(subject, key -> decrypt(key, name, envelope)));
        } catch (IllegalArgumentException notBase64) {
            throw unreadable(subject);
        }
    }

    /** Returns nothing if the key is not the right one. */
    private static Optional<String> decrypt(byte[] key, Name name, String envelope) {
        List<String> parts = List.of(envelope.split("\\.", -1));
        Base64.Decoder base64 = Base64.getUrlDecoder();
        try {
            Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
            cipher.init(
                    Cipher.DECRYPT_MODE,
                    new SecretKeySpec(key, "AES"),
                    new GCMParameterSpec(TAG_BITS, base64.decode(parts.get(1))));
            cipher.updateAAD(String.join("\0", "dbx-secret-v1", name.connection(), name.field())
                    .getBytes(UTF_8));
            return Optional.of(new String(cipher.doFinal(base64.decode(parts.get(2))), UTF_8));
        } catch (AEADBadTagException e) {
            return Optional.empty();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private static ToolException unreadable(String subject) {
        return new ToolException(subject + " in a form that this server does not know, or the value is damaged.");
    }
}
