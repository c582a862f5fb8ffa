package dev.tenon.tests;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Compiles the Java blocks of each page together, with the processor and every warning an error. A block whose first
 * line names a path after its language is written to that file.
 */
class ManualTest {
    private static final Path REPOSITORY = Path.of("..");
    private static final Pattern BLOCK = Pattern.compile("(?ms)^```(\\w+)(?: (\\S+))?\n(.*?)^```$");
    private static final Pattern TYPE =
            Pattern.compile("(?m)^(?:public |final |sealed |abstract )*(?:class|record|interface|enum) (\\w+)");
    private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#]*)(?:#([^)]*))?\\)");

    static List<String> pages() throws IOException {
        try (Stream<Path> docs = Files.list(REPOSITORY.resolve("docs"));
                Stream<Path> top = Files.list(REPOSITORY)) {
            return Stream.concat(top, docs)
                    .map(page -> REPOSITORY.relativize(page).toString())
                    .filter(name -> name.endsWith(".md"))
                    .sorted()
                    .toList();
        }
    }

    static List<String> pagesWithJava() throws IOException {
        List<String> pages = new ArrayList<>();
        for (String page : pages()) {
            // These pages need other libraries, so the library tests and the Spring Boot tests compile them.
            if (!page.matches(".*(existing-code|migrating|spring-boot)\\.md")
                    && Files.readString(REPOSITORY.resolve(page)).contains("```java")) {
                pages.add(page);
            }
        }
        return pages;
    }

    @ParameterizedTest
    @MethodSource("pagesWithJava")
    void examplesCompile(String page, @TempDir Path folder) throws IOException {
        List<String> arguments = new ArrayList<>(List.of(
                "-Xlint:all,-processing,-path",
                "-Werror",
                "-encoding",
                "UTF-8",
                "-d",
                folder.toString(),
                "-Atenon.root=" + folder,
                "-cp",
                System.getProperty("java.class.path"),
                "-processor",
                "dev.tenon.processor.McpProcessor"));
        for (Matcher block = BLOCK.matcher(Files.readString(REPOSITORY.resolve(page))); block.find(); ) {
            if (block.group(1).equals("java")) {
                Matcher type = TYPE.matcher(block.group(3));
                assertWithMessage("a whole type in %s", block.group(3))
                        .that(type.find())
                        .isTrue();
                arguments.add(Files.writeString(folder.resolve(type.group(1) + ".java"), block.group(3))
                        .toString());
            } else if (block.group(2) != null) {
                Path file = folder.resolve(block.group(2));
                Files.createDirectories(file.getParent());
                Files.writeString(file, block.group(3));
            }
        }
        ByteArrayOutputStream messages = new ByteArrayOutputStream();

        int exitCode =
                ToolProvider.getSystemJavaCompiler().run(null, messages, messages, arguments.toArray(String[]::new));

        assertWithMessage("%s", messages.toString(UTF_8)).that(exitCode).isEqualTo(0);
    }

    @Test
    void linksLeadSomewhere() throws IOException {
        List<String> broken = new ArrayList<>();
        for (String page : pages()) {
            Path file = REPOSITORY.resolve(page);
            for (Matcher link =
                            LINK.matcher(BLOCK.matcher(Files.readString(file)).replaceAll(""));
                    link.find(); ) {
                Path target = link.group(1).isEmpty() ? file : file.resolveSibling(link.group(1));
                if (!Files.exists(target)
                        || (link.group(2) != null && !anchors(target).contains(link.group(2)))) {
                    broken.add(page + ": " + link.group());
                }
            }
        }
        assertThat(broken).isEmpty();
    }

    private static List<String> anchors(Path page) throws IOException {
        return Files.readAllLines(page).stream()
                .filter(line -> line.startsWith("#"))
                .map(heading -> heading.replaceAll("[^\\w -]", "")
                        .strip()
                        .replace(' ', '-')
                        .toLowerCase(Locale.ROOT))
                .toList();
    }

    @Test
    void theReferenceHasEveryAnnotationAndAttribute() throws IOException {
        String page = Files.readString(Path.of("../docs/annotations.md"));
        List<JavaClass> annotations = new ClassFileImporter()
                        .withImportOption(location -> location.matches(Pattern.compile(".*/dev/tenon/\\w+\\.class")))
                        .importPackages("dev.tenon")
                        .stream()
                        .filter(JavaClass::isAnnotation)
                        .toList();

        assertThat(annotations).isNotEmpty();
        for (JavaClass annotation : annotations) {
            String heading = "## `@" + annotation.getSimpleName() + "`";
            assertThat(page).contains(heading);
            String section = page.substring(page.indexOf(heading)).split("\n## ", 2)[0];
            annotation.getMethods().forEach(attribute -> assertThat(section).contains("`" + attribute.getName() + "`"));
        }
    }
}
