package dev.tenon.processor.inputs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The prompts, skills and views that a compilation read, which no build tool can see for itself. The record has a line
 * for each file and folder: a digest, and the path relative to the record.
 */
public final class InputFiles {
    /** The compiler option that names the file to write the record to. */
    public static final String OPTION = "tenon.inputs";

    /** No prompt, skill or view may be this large, and refusing one must not take the time to read it. */
    private static final long MAX_READ_BYTES = 64 << 20;

    private final Map<Path, String> digests = new TreeMap<>();

    /** Notes a file's content, or the names in a folder. Call it before reading, so that an edit in between is not lost. */
    public void add(Path path) {
        digests.computeIfAbsent(path.toAbsolutePath().normalize(), InputFiles::digestOfInput);
    }

    /** Writes the record. */
    public void save(Path record) throws IOException {
        Path folder = Files.createDirectories(folderOf(record));
        Files.write(
                record,
                digests.entrySet().stream()
                        .map(entry -> entry.getValue() + " " + relativeUri(folder, entry.getKey()))
                        .toList());
    }

    /** Returns whether there is a record, and all that it lists is as it was. */
    public static boolean unchangedSince(Path record) {
        try {
            String folder = folderOf(record).toUri().toString();
            return Files.readAllLines(record).stream().allMatch(line -> {
                int space = line.indexOf(' ');
                Path path = Path.of(URI.create(folder + line.substring(space + 1)));
                return line.startsWith(digestOfInput(path.normalize()) + " ");
            });
        } catch (IOException | IllegalArgumentException missingOrDamaged) {
            return false;
        }
    }

    /** The processor refuses an oversized input whatever it holds, so its content does not count. */
    private static String digestOfInput(Path path) {
        try {
            return Files.isRegularFile(path) && Files.size(path) > MAX_READ_BYTES ? "oversized" : digest(path);
        } catch (IOException e) {
            return "unreadable";
        }
    }

    /** Returns a digest of a file's content, or of the names in a folder that do not begin with a dot. */
    public static String digest(Path path) {
        try {
            MessageDigest digest = MessageDigest.getInstance("SHA-256");
            if (Files.isDirectory(path)) {
                digest.update(String.join("/", namesIn(path)).getBytes(UTF_8));
            } else if (Files.isRegularFile(path)) {
                try (InputStream in = new DigestInputStream(Files.newInputStream(path), digest)) {
                    in.transferTo(OutputStream.nullOutputStream());
                }
            } else {
                return "none";
            }
            return HexFormat.of().formatHex(digest.digest());
        } catch (IOException | UncheckedIOException e) {
            return "unreadable";
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    private static List<String> namesIn(Path folder) throws IOException {
        try (Stream<Path> children = Files.list(folder)) {
            return children.map(child -> relativeUri(folder, child))
                    .filter(name -> !name.startsWith("."))
                    .sorted()
                    .toList();
        }
    }

    /** Without a locale, as in many containers, only a path's URI keeps the letters that ASCII lacks. */
    private static String relativeUri(Path folder, Path path) {
        String target = path.toUri().toString();
        StringBuilder up = new StringBuilder();
        String base = folder.toUri().toString();
        while (!target.startsWith(base)) {
            base = base.substring(0, base.lastIndexOf('/', base.length() - 2) + 1);
            up.append("../");
        }
        return up + target.substring(base.length());
    }

    private static Path folderOf(Path record) {
        return requireNonNull(record.toAbsolutePath().normalize().getParent());
    }
}
