package dev.tenon.processor;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.tenon.processor.testing.Build;
import dev.tenon.processor.testing.Project;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Shows what the processor writes. After a deliberate change, {@code -Dgolden.update} rewrites the expected files. */
class GoldenFilesTest {
    private static final Path GOLDEN = Path.of("src/test/golden");

    @Test
    void javacWritesTheGoldenFiles(@TempDir Path folder) throws IOException {
        Map<String, String> outputs = project(folder).javac().assertClean().outputs();

        if (System.getProperty("golden.update") != null) {
            outputs.forEach(new Project(GOLDEN.resolve("expected"))::file);
        }
        assertGolden(outputs);
    }

    @Test
    void ecjWritesTheSameFiles(@TempDir Path folder) throws IOException {
        assertGolden(project(folder).ecj().assertClean().outputs());
    }

    private static void assertGolden(Map<String, String> outputs) throws IOException {
        Map<String, String> expected = Build.texts(GOLDEN.resolve("expected"));
        assertThat(outputs.keySet()).containsExactlyElementsIn(expected.keySet());
        expected.forEach(
                (path, text) -> assertWithMessage(path).that(outputs.get(path)).isEqualTo(text));
    }

    private static Project project(Path folder) throws IOException {
        Project project = new Project(folder);
        Build.texts(GOLDEN.resolve("project")).forEach((path, text) -> {
            if (path.endsWith(".java")) {
                project.sourceFile(path, text);
            } else {
                project.file(path, text);
            }
        });
        return project;
    }
}
