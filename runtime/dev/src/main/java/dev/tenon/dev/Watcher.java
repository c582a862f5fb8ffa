package dev.tenon.dev;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Notices saved files by polling. Java's watch service polls too on macOS, but only every few seconds. */
final class Watcher {
    private static final Duration INTERVAL = Duration.ofMillis(100);

    private record Stamp(FileTime modified, long size) {}

    private final List<Path> folders;
    private Map<Path, Stamp> seen;

    Watcher(List<Path> folders) {
        this.folders = new ArrayList<>(folders);
        this.seen = scan().orElse(Map.of());
    }

    /** Watches one more folder or file, from the state that it has now. */
    void add(Path folder) {
        if (!folders.contains(folder)) {
            folders.add(folder);
            Map<Path, Stamp> known = new HashMap<>(new Watcher(List.of(folder)).seen);
            known.putAll(seen);
            seen = known;
        }
    }

    /** Returns once the files differ from the last time, and have come to rest: an editor saves in several steps. */
    void awaitChange() throws InterruptedException {
        Optional<Map<Path, Stamp>> previous = Optional.empty();
        while (true) {
            Thread.sleep(INTERVAL.toMillis());
            Optional<Map<Path, Stamp>> current = scan();
            if (current.isPresent()
                    && current.equals(previous)
                    && !current.get().equals(seen)) {
                seen = current.get();
                return;
            }
            previous = current;
        }
    }

    private Optional<Map<Path, Stamp>> scan() {
        Map<Path, Stamp> files = new HashMap<>();
        try {
            for (Path folder : folders) {
                for (Path file : filesIn(folder)) {
                    BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
                    files.put(file, new Stamp(attributes.lastModifiedTime(), attributes.size()));
                }
            }
            return Optional.of(files);
        } catch (IOException | UncheckedIOException changingRightNow) {
            return Optional.empty();
        }
    }

    /** All but hidden files, which editors use for locks and drafts. */
    static List<Path> filesIn(Path folder) throws IOException {
        if (!Files.exists(folder)) {
            return List.of();
        }
        try (Stream<Path> all = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
            return all.filter(Files::isRegularFile)
                    .filter(file -> !String.valueOf(file.getFileName()).startsWith("."))
                    .sorted()
                    .toList();
        }
    }
}
