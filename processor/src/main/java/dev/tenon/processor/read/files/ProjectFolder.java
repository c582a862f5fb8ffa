package dev.tenon.processor.read.files;

import dev.tenon.processor.inputs.InputFiles;
import dev.tenon.processor.report.Report;
import dev.tenon.processor.report.Rule;
import dev.tenon.processor.report.Site;
import dev.tenon.processor.source.Reading;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * A folder that {@code @McpServer} names.
 *
 * @param written its path as the annotation gives it
 * @param files by their paths below it, without those that are hidden or excluded
 */
public record ProjectFolder(String written, Path directory, SortedMap<String, Path> files, Site site, Report report) {
    /** What systems and interpreters leave in folders unasked. */
    private static final Set<String> LEFTOVERS = Set.of("thumbs.db", "desktop.ini", "__pycache__");

    /** What a folder is for, and so how a mistake in naming it is reported. */
    public enum Kind {
        PROMPT(Rule.MISSING_PROMPT_FOLDER),
        SKILL(Rule.MISSING_SKILL_FOLDER);

        private final Rule missing;

        Kind(Rule missing) {
            this.missing = missing;
        }
    }

    /** Lists the folder, or reports why it cannot. */
    public static Optional<ProjectFolder> open(
            Kind kind, String written, Exclusions exclusions, Site site, Reading reading) {
        String noun = kind.name().toLowerCase(Locale.ROOT);
        try {
            Optional<Path> found = ProjectRoot.resolve(written, written + " folder", kind.missing, site, reading);
            if (found.isEmpty()) {
                return Optional.empty();
            }
            Path directory = found.get();
            if (Files.isDirectory(directory)) {
                return Optional.of(new ProjectFolder(
                        written.replaceAll("/+$", ""),
                        directory,
                        list(
                                directory,
                                Path.of(written).normalize(),
                                exclusions,
                                reading.compilation().inputs()),
                        site,
                        reading.report()));
            }
            String near = ProjectRoot.suggestion(directory, File::isDirectory);
            reading.report(
                    kind.missing,
                    site,
                    "There is no " + noun + " folder at " + directory + "."
                            + (near.isEmpty() ? " Create it, or remove " + noun + "s." : near));
        } catch (IOException | InvalidPathException e) {
            reading.report(kind.missing, site, "The " + noun + " folder " + written + " cannot be read: " + e);
        }
        return Optional.empty();
    }

    /** Returns what reports on a path below the folder. */
    public FileReport reportOn(String path) {
        return new FileReport(report, site, written + "/" + path);
    }

    /** Whether a file or folder of this name is never served. */
    public static boolean isHidden(Path name) {
        return name.toString().startsWith(".")
                || LEFTOVERS.contains(name.toString().toLowerCase(Locale.ROOT));
    }

    /** Without a locale, as in many containers, only a path's URI keeps the letters that ASCII lacks. */
    public static String pathBelow(Path directory, Path file) {
        return directory.toUri().relativize(file.toUri()).getPath();
    }

    private static SortedMap<String, Path> list(Path directory, Path written, Exclusions exclusions, InputFiles inputs)
            throws IOException {
        SortedMap<String, Path> files = new TreeMap<>();
        Predicate<Path> wanted = path -> path.equals(directory)
                || !(exclusions.excludes(written, directory.relativize(path)) || isHidden(path.getFileName()));
        Files.walkFileTree(
                directory, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, new SimpleFileVisitor<>() {
                    @Override
                    public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
                        if (!wanted.test(folder)) {
                            return FileVisitResult.SKIP_SUBTREE;
                        }
                        inputs.add(folder);
                        return FileVisitResult.CONTINUE;
                    }

                    @Override
                    public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                        if (wanted.test(file)) {
                            inputs.add(file);
                            files.put(pathBelow(directory, file), file);
                        }
                        return FileVisitResult.CONTINUE;
                    }

                    @Override
                    public FileVisitResult visitFileFailed(Path file, IOException failure) throws IOException {
                        return wanted.test(file) ? super.visitFileFailed(file, failure) : FileVisitResult.CONTINUE;
                    }
                });
        return files;
    }
}
