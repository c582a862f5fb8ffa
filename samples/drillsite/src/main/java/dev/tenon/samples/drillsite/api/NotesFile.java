package dev.tenon.samples.drillsite.api;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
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
        // The lock is on a file of its own, since the notes file is replaced. Closing the channel releases it.
        try (FileChannel guard = FileChannel.open(folder.resolve(file.getFileName() + ".lock"), CREATE, WRITE)) {
            guard.lock();
            List<Note> notes = new ArrayList<>(all());
            notes.add(note);
            replace(Json.MAPPER.writerWithDefaultPrettyPrinter().writeValueAsBytes(new Contents(VERSION, notes)));
        }
    }

    private void replace(byte[] contents) throws IOException {
        Path draft = Files.createTempFile(folder, file.getFileName() + ".", ".tmp");
        try {
            Files.write(draft, contents, WRITE, SYNC);
            Files.move(draft, file, ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
        // The new name outlives a power cut only once the folder is on disk too. Windows cannot open a folder.
        if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            try (FileChannel entries = FileChannel.open(folder, READ)) {
                entries.force(true);
            }
        }
    }

    private IOException unreadable(String problem) {
        return new IOException(
                "The notes file " + file + " " + problem + ". It was left as it is: repair it or move it away.");
    }
}
