package dev.tenon.samples.drillsite.api;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Where added notes are kept. Both kinds are safe for concurrent use. */
public interface NoteStore {
    /** A note, exactly as it was sent. */
    record Note(String zoneId, String text) {}

    /** Returns every note, oldest first. */
    List<Note> all() throws IOException;

    /** Returns once the note is stored. */
    void add(Note note) throws IOException;

    /** Keeps notes in a file, which the first note creates. Throws if the file is there but cannot be read. */
    static NoteStore inFile(Path file) throws IOException {
        return NotesFile.open(file);
    }

    /** Keeps notes until the process ends. */
    static NoteStore inMemory() {
        List<Note> notes = new CopyOnWriteArrayList<>();
        return new NoteStore() {
            @Override
            public List<Note> all() {
                return List.copyOf(notes);
            }

            @Override
            public void add(Note note) {
                notes.add(note);
            }
        };
    }
}
