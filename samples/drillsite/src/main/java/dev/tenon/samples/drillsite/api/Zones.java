package dev.tenon.samples.drillsite.api;

import static java.util.Comparator.comparingDouble;

import dev.tenon.samples.drillsite.api.NoteStore.Note;
import java.io.IOException;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The synthetic zones of {@code zones.json}, joined with the notes that were added since. */
final class Zones {
    record Driver(String name, double weight) {}

    record Zone(String id, String name, String region, double score, List<Driver> drivers, List<String> fieldNotes) {
        Zone with(List<Note> added) {
            Stream<String> own =
                    added.stream().filter(note -> note.zoneId().equals(id)).map(Note::text);
            return new Zone(
                    id,
                    name,
                    region,
                    score,
                    drivers,
                    Stream.concat(fieldNotes.stream(), own).toList());
        }
    }

    private final List<Zone> surveyed = List.of(Json.MAPPER.treeToValue(Json.resource("zones.json"), Zone[].class));
    private final NoteStore notes;

    Zones(NoteStore notes) {
        this.notes = notes;
    }

    List<Zone> list(Predicate<Zone> filter) throws IOException {
        List<Note> added = notes.all();
        return surveyed.stream()
                .filter(filter)
                .sorted(comparingDouble(Zone::score).reversed())
                .map(zone -> zone.with(added))
                .toList();
    }

    Zone get(String id) throws IOException {
        return find(id).with(notes.all());
    }

    Zone addNote(String id, String text) throws IOException {
        Zone zone = find(id);
        notes.add(new Note(id, text));
        return zone.with(notes.all());
    }

    private Zone find(String id) {
        return surveyed.stream()
                .filter(zone -> zone.id().equals(id))
                .findFirst()
                .orElseThrow(() -> new Refusal(404, "There is no zone " + id + "."));
    }
}
