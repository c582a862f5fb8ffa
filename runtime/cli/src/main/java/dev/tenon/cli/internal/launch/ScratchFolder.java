package dev.tenon.cli.internal.launch;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** A hidden folder for drafts, which is removed when it is closed or a signal ends the process. */
public final class ScratchFolder implements AutoCloseable {
    private static final int ATTEMPTS = 5;

    private final Path path;

    private ScratchFolder(Path path) {
        this.path = path;
    }

    /** A draft can be moved to the parent in one step, since both are on one file system. */
    public static ScratchFolder in(Path parent) throws IOException {
        if (!Files.isDirectory(parent)) {
            Files.createDirectories(parent);
        }
        ScratchFolder folder = new ScratchFolder(Files.createTempDirectory(parent, ".tenon-"));
        Runtime.getRuntime().addShutdownHook(new Thread(folder::close));
        return folder;
    }

    public Path resolve(String name) {
        return path.resolve(name);
    }

    @Override
    public void close() {
        delete(path);
    }

    /** Deletes a file or a whole folder, and follows no link. */
    static void delete(Path path) {
        // After a signal, the main thread may still be adding files.
        for (int attempt = 0; attempt < ATTEMPTS && Files.exists(path); attempt++) {
            try (Stream<Path> files = Files.walk(path)) {
                files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
            } catch (IOException | UncheckedIOException changedMeanwhile) {
                // The next attempt sees what is left.
            }
        }
    }
}
