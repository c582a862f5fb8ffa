package dev.tenon.maven;

import static java.util.Objects.requireNonNull;

import dev.tenon.processor.inputs.InputFiles;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** All that a step's result depends on, as lines of text to compare with those of the last build. */
final class Fingerprint {
    private final Path file;
    private final List<String> lines = new ArrayList<>();

    Fingerprint(Path file) {
        this.file = file;
    }

    void add(String kind, Object value) {
        lines.add(kind + " " + value.toString().replaceAll("\\s*\\R\\s*", " "));
    }

    /** Adds a file that people edit or restore, whose time therefore proves nothing. */
    void addContent(Path path) {
        add("content", InputFiles.digest(path) + " " + path);
    }

    /** Adds the size and time of a file that a build wrote, or of each in such a folder. */
    void addTimes(Path path) throws IOException {
        for (Path each : filesIn(path)) {
            add("time", Files.getLastModifiedTime(each) + " " + Files.size(each) + " " + each);
        }
    }

    /** Returns the values of one kind in the last build. */
    List<String> previous(String kind) throws IOException {
        return saved().stream()
                .filter(line -> line.startsWith(kind + " "))
                .map(line -> line.substring(kind.length() + 1))
                .toList();
    }

    boolean isUnchanged() throws IOException {
        return lines.equals(saved());
    }

    void save() throws IOException {
        Files.createDirectories(requireNonNull(file.getParent()));
        Files.write(file, lines);
    }

    private List<String> saved() throws IOException {
        return Files.exists(file) ? Files.readAllLines(file) : List.of();
    }

    static List<Path> filesIn(Path folder) throws IOException {
        if (!Files.exists(folder)) {
            return List.of();
        }
        try (Stream<Path> all = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
            return all.filter(Files::isRegularFile).sorted().toList();
        }
    }
}
