package dev.tenon.dev;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/**
 * Puts a build's jars where hosts run them, each by one rename. A running server keeps the file that it has open, and a
 * start finds a whole jar. Maven's and Ant's own ways to copy or move write into the old file or delete it first.
 */
public final class ReplaceFiles {
    private ReplaceFiles() {}

    /** Takes a folder, and then the files or folders to copy into it, in order. */
    public static void main(String[] args) throws IOException {
        if (args.length < 2) {
            throw new IllegalArgumentException("Usage: dev.tenon.dev.ReplaceFiles FOLDER SOURCE...");
        }
        for (int i = 1; i < args.length; i++) {
            Path source = Path.of(args[i]).toAbsolutePath();
            Path target = Path.of(args[0]).resolve(source.getFileName());
            try (Stream<Path> all = Files.walk(source)) {
                for (Path file : all.filter(Files::isRegularFile).toList()) {
                    replace(target.resolve(source.relativize(file)), file);
                }
            }
        }
    }

    /** Puts a copy of the source in the target's place. */
    public static void replace(Path target, Path source) throws IOException {
        Path copy = target.resolveSibling(target.getFileName() + ".new");
        Files.createDirectories(target.getParent());
        Files.copy(source, copy, REPLACE_EXISTING);
        try {
            Files.move(copy, target, ATOMIC_MOVE);
        } catch (IOException e) {
            Files.delete(copy);
            throw new IOException(
                    target + " could not be replaced. On Windows, first stop the server that runs it.", e);
        }
    }
}
