package dev.tenon.samples.dbx.jdbc;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteJDBCLoader;
import org.sqlite.util.LibraryLoaderUtil;

/**
 * Unpacks SQLite's native library for the driver. Left to itself, the driver compares its copy with the original byte by
 * byte, which is slow in a new JVM, and a server that is killed leaves that copy behind for ever.
 */
public final class SqliteLibrary {
    private static final String FOLDER_PROPERTY = "org.sqlite.lib.path";

    private static final CompletableFuture<Void> LOADED =
            CompletableFuture.runAsync(SqliteLibrary::tryToLoad, task -> new Thread(task, "dbx-sqlite").start());

    private SqliteLibrary() {}

    /** Returns the driver's default settings, once the library is loaded. */
    public static SQLiteConfig config() {
        // The first of these reads locale data, which takes as long as the loading that goes on meanwhile.
        SQLiteConfig config = new SQLiteConfig();
        LOADED.join();
        return config;
    }

    private static void tryToLoad() {
        // Windows cannot delete a library that is loaded.
        if (File.separatorChar == '/' && System.getProperty(FOLDER_PROPERTY) == null) {
            try {
                load();
            } catch (Exception leftToTheDriver) {
                // It tries again at the first connection, and reports what goes wrong.
            }
        }
    }

    private static void load() throws Exception {
        String name = LibraryLoaderUtil.getNativeLibName();
        Path parent = Path.of(System.getProperty("org.sqlite.tmpdir", System.getProperty("java.io.tmpdir")));
        Path folder = Files.createTempDirectory(parent, "dbx-sqlite");
        try (InputStream library =
                SQLiteJDBCLoader.class.getResourceAsStream(LibraryLoaderUtil.getNativeLibResourcePath() + "/" + name)) {
            if (library == null) {
                throw new IOException("The driver has no library for this system");
            }
            Files.copy(library, folder.resolve(name));
            System.setProperty(FOLDER_PROPERTY, folder.toString());
            SQLiteJDBCLoader.initialize();
        } finally {
            System.clearProperty(FOLDER_PROPERTY);
            Files.deleteIfExists(folder.resolve(name));
            Files.delete(folder);
        }
    }
}
