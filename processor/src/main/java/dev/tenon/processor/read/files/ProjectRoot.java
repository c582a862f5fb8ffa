package dev.tenon.processor.read.files;

import dev.tenon.processor.report.Rule;
import dev.tenon.processor.report.Site;
import dev.tenon.processor.source.Reading;
import dev.tenon.spi.text.Spelling;
import java.io.File;
import java.io.FileFilter;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;

/** Finds the files and folders that annotations name. */
public final class ProjectRoot {
    /** The compiler option that names the folder which they are relative to. */
    public static final String OPTION = "tenon.root";

    private ProjectRoot() {}

    /** Returns the absolute path, or reports that the compiler was not told where the project is. */
    public static Optional<Path> resolve(String written, String subject, Rule rule, Site site, Reading reading) {
        Optional<String> root = reading.compilation().option(OPTION);
        if (root.isEmpty() && !Path.of(written).isAbsolute()) {
            // The working directory would be a guess, and in a multi-module build a wrong one.
            reading.report(
                    rule,
                    site,
                    "The compiler does not know where the project's " + subject + " is. Pass it"
                            + " -Atenon.root=<project folder>, which in Maven is -Atenon.root=${project.basedir}.");
            return Optional.empty();
        }
        return Optional.of(
                Path.of(root.orElse("")).resolve(written).toAbsolutePath().normalize());
    }

    /** Returns a sentence that names a neighbour of a missing path, or nothing if none is like it. */
    public static String suggestion(Path missing, FileFilter kind) {
        Path parent = missing.getParent();
        File[] neighbours = parent == null ? null : parent.toFile().listFiles(kind);
        return neighbours == null
                ? ""
                : Spelling.suggestion(
                        String.valueOf(missing.getFileName()),
                        Arrays.stream(neighbours).map(File::getName).sorted().toList());
    }
}
