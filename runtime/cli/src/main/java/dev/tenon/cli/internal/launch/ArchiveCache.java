package dev.tenon.cli.internal.launch;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.URI;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.jar.Attributes;
import java.util.jar.JarFile;

/** One server's folder in the cache. {@code launch.sh} reads the same files. */
public record ArchiveCache(Path folder) {
    private static final Duration KEPT_UNUSED = Duration.ofDays(30);

    public Path archive() {
        return folder.resolve("archive.jsa");
    }

    /** All that sessions have loaded. */
    Path classes() {
        return folder.resolve("classes.txt");
    }

    /** The sizes and change times of the JVM, the jars and the archive after the last training, even one that failed. */
    public Path stamp() {
        return folder.resolve("stamp.txt");
    }

    Path lock() {
        return folder.resolve("training.lock");
    }

    /** A running server may have the old file mapped, and not even a power cut may leave half of the new one. */
    public static void publish(Path draft, Path file) throws IOException {
        boolean unused = draft.toFile().setWritable(true);
        try (FileChannel channel = FileChannel.open(draft, WRITE)) {
            channel.force(true);
        }
        Files.move(draft, file, ATOMIC_MOVE);
    }

    /** Links to these jars and to all that their manifests' {@code Class-Path} reaches, for the script to watch. */
    void linkLibraries(List<Path> classPath) throws IOException {
        List<Path> jars = new ArrayList<>(classPath);
        for (int i = 0; i < jars.size(); i++) {
            namedBy(jars.get(i)).stream().filter(jar -> !jars.contains(jar)).forEach(jars::add);
        }
        Path links = folder.resolve("libraries");
        ScratchFolder.delete(links);
        Files.createDirectory(links);
        for (int i = 0; i < jars.size(); i++) {
            Files.createSymbolicLink(links.resolve(Integer.toString(i)), jars.get(i));
        }
    }

    private static List<Path> namedBy(Path jar) {
        try (JarFile file = new JarFile(jar.toFile(), false)) {
            URI base = jar.toRealPath().toUri();
            return Optional.ofNullable(file.getManifest())
                    .map(manifest -> manifest.getMainAttributes().getValue(Attributes.Name.CLASS_PATH))
                    .stream()
                    .flatMap(names -> List.of(names.strip().split(" +", -1)).stream())
                    .filter(name -> !name.isEmpty())
                    .map(name -> Path.of(base.resolve(name)))
                    .toList();
        } catch (IOException missing) {
            return List.of();
        }
    }

    /** Removes what killed processes left here, and the folders of servers that are gone or were long not started. */
    void removeLeftovers() throws IOException {
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "{.tenon-,session-}*")) {
            for (Path file : files) {
                // A session that is just starting has yet to open its files.
                if (Files.isDirectory(file) || isOlderThan(Duration.ofMinutes(1), file)) {
                    ScratchFolder.delete(file);
                }
            }
        }
        try (DirectoryStream<Path> others = Files.newDirectoryStream(requireNonNull(folder.getParent()))) {
            for (Path other : others) {
                Path jar = other.resolve("libraries/0");
                if (Files.isSymbolicLink(jar)
                        && Files.exists(new ArchiveCache(other).lock())
                        // A jar is also missing in the middle of a clean build.
                        && isOlderThan(Files.exists(jar) ? KEPT_UNUSED : Duration.ofDays(1), other)) {
                    ScratchFolder.delete(other);
                }
            }
        }
    }

    /** Each start changes the date of its server's folder. */
    private static boolean isOlderThan(Duration age, Path file) {
        long changed = file.toFile().lastModified();
        return changed > 0 && Instant.ofEpochMilli(changed).plus(age).isBefore(Instant.now());
    }
}
