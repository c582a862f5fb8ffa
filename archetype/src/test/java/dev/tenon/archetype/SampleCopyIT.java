package dev.tenon.archetype;

import static com.google.common.truth.Truth.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The drill-site sample is a template too, and its README says to copy the folder. */
@Tag("slow")
class SampleCopyIT {
    private static final Path SAMPLE = Path.of("../samples/drillsite");

    @Test
    void aCopyOfDrillSiteBuildsAndAnswers(@TempDir Path copy) throws Exception {
        for (String part : List.of("pom.xml", "src/main", "skills", "views")) {
            try (Stream<Path> all = Files.walk(SAMPLE.resolve(part))) {
                for (Path file : all.filter(Files::isRegularFile).toList()) {
                    Path target = copy.resolve(SAMPLE.relativize(file));
                    Files.createDirectories(target.getParent());
                    Files.copy(file, target);
                }
            }
        }
        String javaHome = System.getProperty("java.home");
        Commands.maven(copy, javaHome, "-DskipTests", "package");

        List<String> java =
                List.of(Path.of(javaHome, "bin", "java").toString(), "-jar", "target/drillsite.jar", "--demo");
        assertThat(Commands.run(copy, javaHome, java, "call", "rank_zones", "top_n=1"))
                .contains("\"score\"");
    }
}
