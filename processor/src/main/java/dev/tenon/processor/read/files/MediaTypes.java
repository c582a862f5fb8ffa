package dev.tenon.processor.read.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tells what a file holds. The JDK's table differs between versions, and a build must not. */
public final class MediaTypes {
    private static final Map<String, String> BY_EXTENSION = Stream.of(
                    "md=text/markdown markdown=text/markdown html=text/html css=text/css csv=text/csv js=text/javascript",
                    "mjs=text/javascript py=text/x-python sh=text/x-shellscript json=application/json xml=application/xml",
                    "yaml=application/yaml yml=application/yaml sql=application/sql pdf=application/pdf zip=application/zip",
                    "png=image/png jpg=image/jpeg jpeg=image/jpeg gif=image/gif svg=image/svg+xml webp=image/webp",
                    "avif=image/avif ico=image/x-icon woff=font/woff woff2=font/woff2 ttf=font/ttf otf=font/otf",
                    "mp3=audio/mpeg wav=audio/wav ogg=audio/ogg mp4=video/mp4 webm=video/webm")
            .flatMap(line -> Stream.of(line.split(" ", -1)))
            .map(pair -> pair.split("=", -1))
            .collect(Collectors.toUnmodifiableMap(pair -> pair[0], pair -> pair[1]));

    private MediaTypes() {}

    public static String of(String path, byte[] bytes) {
        String known =
                BY_EXTENSION.get(path.substring(path.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT));
        return known != null ? known : text(bytes).isPresent() ? "text/plain" : "application/octet-stream";
    }

    /** Returns the text that the bytes are in UTF-8, with any byte-order mark. */
    public static Optional<String> text(byte[] bytes) {
        try {
            // UTF-16 without a byte-order mark is also valid UTF-8.
            return Optional.of(UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString())
                    .filter(text -> text.indexOf('\0') < 0);
        } catch (CharacterCodingException notText) {
            return Optional.empty();
        }
    }
}
