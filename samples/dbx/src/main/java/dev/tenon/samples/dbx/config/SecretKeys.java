package dev.tenon.samples.dbx.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.ToolException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.bouncycastle.crypto.generators.Argon2BytesGenerator;
import org.bouncycastle.crypto.params.Argon2Parameters;
import org.jspecify.annotations.Nullable;

/** Finds the key with which DBX encrypts its secrets. */
final class SecretKeys {

    private record Place(String name, Supplier<Optional<String>> content) {}

    private final DataFolder folder;
    private final Settings settings;

    /** Kept for the call's next secret, so that the keyring asks the user only once. */
    private byte @Nullable [] working;

    SecretKeys(DataFolder folder, Settings settings) {
        this.folder = folder;
        this.settings = settings;
    }

    /** Returns what the first fitting key opens. An error begins with the subject. */
    String open(String subject, Function<byte[], Optional<String>> attempt) {
        Optional<String> opened = Optional.ofNullable(working).flatMap(attempt);
        if (opened.isPresent()) {
            return opened.get();
        }
        List<Place> places = places();
        List<String> wrong = new ArrayList<>();
        for (Place place : places) {
            Optional<byte[]> key = place.content().get().map(SecretKeys::derive);
            opened = key.flatMap(attempt);
            if (opened.isPresent()) {
                working = key.orElseThrow();
                return opened.get();
            }
            key.ifPresent(misfit -> wrong.add(place.name()));
        }
        String cause = wrong.isEmpty()
                ? ", and its key is missing. It is not in "
                        + String.join(" or ", places.stream().map(Place::name).toList())
                : ", and the key in " + String.join(" and in ", wrong) + " does not open it";
        throw new ToolException(subject + cause + ". Ask the user to give this server the key that DBX uses, in "
                + Settings.KEY_FILE + " or " + Settings.KEY
                + ". To read the keyring on Linux, it needs secret-tool and DBUS_SESSION_BUS_ADDRESS.");
    }

    private List<Place> places() {
        Optional<Path> chosen = settings.get(Settings.KEY_FILE).map(Path::of);
        if (chosen.isPresent()) {
            return List.of(file(chosen.get()));
        }
        if (settings.get(Settings.KEY).isPresent()) {
            return List.of(new Place(Settings.KEY.name(), () -> settings.get(Settings.KEY)));
        }
        return List.of(
                file(DataFolder.userKeyFile(settings, System.getProperty("os.name"))),
                file(folder.keyFile()),
                new Place(
                        "the system's keyring",
                        () -> Keyring.lookUp("com.dbx.app.secret-store.v1", "local-data-encryption-key")));
    }

    private static Place file(Path file) {
        return new Place(file.toString(), () -> {
            try {
                return Files.exists(file) ? Optional.of(Files.readString(file)) : Optional.empty();
            } catch (IOException e) {
                throw new ToolException(
                        "Cannot read DBX's key in " + file + " (" + e.getClass().getSimpleName() + ").", e);
            }
        });
    }

    /** A key is 32 bytes in unpadded base64url or in hexadecimal. Any other text is a passphrase. */
    private static byte[] derive(String content) {
        String text = content.replaceFirst("^\uFEFF", "").strip();
        if (text.matches("[\\w-]{42}[AEIMQUYcgkosw048]")) {
            return Base64.getUrlDecoder().decode(text);
        }
        if (text.matches("\\p{XDigit}{64}")) {
            return HexFormat.of().parseHex(text);
        }
        Argon2BytesGenerator argon2 = new Argon2BytesGenerator();
        argon2.init(new Argon2Parameters.Builder(Argon2Parameters.ARGON2_id)
                .withVersion(Argon2Parameters.ARGON2_VERSION_13)
                .withMemoryAsKB(19 * 1024)
                .withIterations(2)
                .withParallelism(1)
                .withSalt("dbx-local-secret-store-v1".getBytes(UTF_8))
                .build());
        byte[] key = new byte[32];
        argon2.generateBytes(text.getBytes(UTF_8), key);
        return key;
    }
}
