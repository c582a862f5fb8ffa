package dev.tenon.processor;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.tenon.processor.inputs.InputFiles;
import dev.tenon.processor.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The record from which a build learns that it must compile again. */
class InputFilesTest {
    private static final List<String> READ = List.of(
            "../shared 100%/hello.md",
            "know-how/tidy/SKILL.md", "know-how/tidy/more/notes.txt", "web/a.html", "lib/a.js");

    private Path root;
    private Path record;

    @BeforeEach
    void compile(@TempDir Path temp) throws IOException {
        root = Files.createDirectories(temp.resolve("my project"));
        record = root.resolve("target/tenon/inputs");
        new Project(root)
                .file(READ.get(0), "Say hello.")
                .file(READ.get(1), "---\nname: tidy\ndescription: Tidies up.\n---\nRead [the notes](more/notes.txt).")
                .file(READ.get(2), "Sweep.")
                .file(READ.get(3), "<!doctype html><script src=\"../lib/a.js\"></script>")
                .file(READ.get(4), "let a = 1;")
                .file("know-how/tidy/drafts/old.txt", "Excluded.")
                .source("App", """
                        @McpServer(name = "app", prompts = "../shared 100%", skills = "know-how", exclude = "drafts")
                        class App {
                            record Shown(int n) {}

                            /** Shows. */
                            @McpTool(view = "web/a.html") Shown show() { return new Shown(1); }
                        }
                        """)
                .flags("-Atenon.inputs=" + record)
                .javac()
                .assertClean();
    }

    @Test
    void noticesEachFileEditedWithItsSizeAndTimeKeptOrRenamed() throws IOException {
        for (String name : READ) {
            Path file = root.resolve(name);
            String text = Files.readString(file);
            FileTime time = Files.getLastModifiedTime(file);

            Files.setLastModifiedTime(Files.writeString(file, "x" + text.substring(1)), time);
            assertWithMessage("%s edited", name)
                    .that(InputFiles.unchangedSince(record))
                    .isFalse();

            Path renamed = Files.move(Files.writeString(file, text), file.resolveSibling("other.md"));
            assertWithMessage("%s renamed", name)
                    .that(InputFiles.unchangedSince(record))
                    .isFalse();

            Files.move(renamed, file);
            assertWithMessage("%s restored", name)
                    .that(InputFiles.unchangedSince(record))
                    .isTrue();
        }
    }

    @Test
    void noticesAFileAddedAtAnyDepth() throws IOException {
        for (String name : List.of("../shared 100%/new.md", "know-how/tidy/more/new.txt")) {
            Path file = Files.writeString(root.resolve(name), "New.");
            assertWithMessage(name).that(InputFiles.unchangedSince(record)).isFalse();
            Files.delete(file);
        }
    }

    @Test
    void ignoresWhatWasNotReadAndWhereTheProjectLies() throws IOException {
        for (String name : List.of("../shared 100%/.hello.md.swp", "know-how/tidy/drafts/old.txt", "lib/b.js")) {
            Files.writeString(root.resolve(name), "Changed.");
        }
        Path moved = Files.move(root, root.resolveSibling("elsewhere"));

        assertThat(InputFiles.unchangedSince(moved.resolve(root.relativize(record))))
                .isTrue();
        assertThat(InputFiles.unchangedSince(record)).isFalse();
    }
}
