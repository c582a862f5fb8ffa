package dev.tenon.samples.drillsite.api;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.nio.file.attribute.PosixFilePermission.OWNER_READ;
import static java.nio.file.attribute.PosixFilePermission.OWNER_WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/**
 * Notes in one JSON file. A write takes a lock that other processes respect, reads the file afresh, and replaces it in
 * one step. So a crash leaves the old file or the new one, and a file that cannot be read is never replaced.
 */
final class NotesFile implements NoteStore {
    private static final int VERSION = 1;

    private final Path folder;
    private final Path file;

    record Contents(int version, List<Note> notes) {}

    private NotesFile(Path folder, Path file) {
        this.folder = folder;
        this.file = file;
    }

    static NotesFile open(Path given) throws IOException {
        // Replacing a link would cut it off from the file that it names.
        Path file = Files.exists(given) ? given.toRealPath() : given.toAbsolutePath();
        Path folder = file.getParent();
        if (folder == null || !Files.isDirectory(folder) || !Files.isWritable(folder) || Files.isDirectory(file)) {
            throw new IOException("The notes file " + file + " must be a file in a folder that can be written.");
        }
        NotesFile notes = new NotesFile(folder, file);
        notes.all();
        return notes;
    }

    @Override
    public synchronized List<Note> all() throws IOException {
        try {
            JsonNode tree = Json.MAPPER.readTree(Files.readAllBytes(file));
            JsonNode version = tree.path("version");
            if (!version.isInt()) {
                throw unreadable("is damaged: it has no format version");
            }
            if (version.intValue() != VERSION) {
                throw unreadable("has format version " + version + ", but this program reads " + VERSION);
            }
            return Json.MAPPER.treeToValue(tree, Contents.class).notes();
        } catch (NoSuchFileException noNoteYet) {
            return List.of();
        } catch (JacksonException e) {
            throw unreadable("is damaged: " + e.getOriginalMessage());
        }
    }

    @Override
    public synchronized void add(Note note) throws IOException {
        // The lock is on a file of its own, since the notes file is replaced.
        WriteLock.holding(folder.resolve(file.getFileName() + ".lock"), () -> {
            List<Note> notes = new ArrayList<>(all());
            notes.add(note);
            replace(Json.MAPPER.writerWithDefaultPrettyPrinter().writeValueAsBytes(new Contents(VERSION, notes)));
        });
    }

    private void replace(byte[] contents) throws IOException {
        boolean posix = folder.getFileSystem().supportedFileAttributeViews().contains("posix");
        // The name is always the same, so that the next write clears away what a crash left.
        Path draft = folder.resolve("." + file.getFileName() + ".draft");
        Files.deleteIfExists(draft);
        try {
            if (posix) {
                Files.createFile(draft, PosixFilePermissions.asFileAttribute(Set.of(OWNER_READ, OWNER_WRITE)));
            }
            Files.write(draft, contents, CREATE, WRITE, SYNC);
            if (posix && Files.exists(file)) {
                copyAccess(draft);
            }
            Files.move(draft, file, ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
        // The new name outlives a power cut only once the folder is on disk too. Windows cannot open a folder.
        if (posix) {
            try (FileChannel entries = FileChannel.open(folder, READ)) {
                entries.force(true);
            }
        }
    }

    private void copyAccess(Path draft) throws IOException {
        PosixFileAttributes old = Files.readAttributes(file, PosixFileAttributes.class);
        PosixFileAttributeView fresh = Files.getFileAttributeView(draft, PosixFileAttributeView.class);
        try {
            fresh.setGroup(old.group());
            fresh.setOwner(old.owner());
        } catch (FileSystemException notPermitted) {
            // Only root may give a file away, so it then belongs to its last writer.
        }
        fresh.setPermissions(old.permissions());
    }

    private IOException unreadable(String problem) {
        return new IOException(
                "The notes file " + file + " " + problem + ". It was left as it is: repair it or move it away.");
    }
}
