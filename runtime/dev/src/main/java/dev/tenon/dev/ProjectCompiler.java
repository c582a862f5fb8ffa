package dev.tenon.dev;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.annotation.processing.Processor;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** Compiles the whole project inside this JVM, where the compiler stays warm. Errors go to stderr. */
final class ProjectCompiler {
    private static final Pattern FILE_ATTRIBUTE =
            Pattern.compile("\\b(?:prompts|skills|view)\\s*=\\s*\"(\\w[\\w./ -]*)\"");

    private final Path root;
    private final JavaCompiler javac =
            requireNonNull(ToolProvider.getSystemJavaCompiler(), "Live reload needs a JDK, and this is a JRE");
    private final StandardJavaFileManager files = javac.getStandardFileManager(null, null, UTF_8);
    private final Path outputs = Files.createTempDirectory("tenon-dev");
    private final Semaphore turn = new Semaphore(1, true);

    ProjectCompiler(Path root) throws IOException {
        this.root = root;
        Runtime.getRuntime().addShutdownHook(new Thread(this::cleanUp));
    }

    /** Returns a new folder of classes, so that those in use stay as they are. */
    Optional<Path> compile() throws IOException, InterruptedException {
        turn.acquire();
        try {
            return runJavac();
        } finally {
            turn.release();
        }
    }

    /** The prompts, skills and views that the sources seem to name. A build that fails cannot say which it read. */
    List<Path> namedFiles() throws IOException {
        List<Path> named = new ArrayList<>();
        for (Path source : sources()) {
            FILE_ATTRIBUTE
                    .matcher(new String(Files.readAllBytes(source), UTF_8))
                    .results()
                    .forEach(attribute ->
                            named.add(root.resolve(attribute.group(1)).normalize()));
        }
        return named;
    }

    private List<Path> sources() throws IOException {
        return Watcher.filesIn(root.resolve("src/main/java")).stream()
                .filter(file -> file.toString().endsWith(".java") && !file.endsWith("module-info.java"))
                .toList();
    }

    private Optional<Path> runJavac() throws IOException {
        List<Path> sources = sources();
        if (sources.isEmpty()) {
            throw new IOException("there is no Java source under " + root.resolve("src/main/java"));
        }
        Path classes = Files.createTempDirectory(outputs, "classes");
        files.setLocationFromPaths(StandardLocation.CLASS_OUTPUT, List.of(classes));
        JavaCompiler.CompilationTask task = javac.getTask(
                null,
                files,
                null,
                List.of("-g", "-parameters", "-Atenon.root=" + root),
                null,
                files.getJavaFileObjectsFromPaths(sources));
        // Left to itself, javac would load the processors anew, and cold, each time.
        task.setProcessors(ServiceLoader.load(Processor.class, ProjectCompiler.class.getClassLoader()).stream()
                .map(ServiceLoader.Provider::get)
                .toList());
        if (task.call()) {
            return Optional.of(classes);
        }
        delete(classes);
        return Optional.empty();
    }

    /** Waits for a compilation that is still writing, and lets no other begin. */
    private void cleanUp() {
        try {
            if (turn.tryAcquire(30, TimeUnit.SECONDS)) {
                delete(outputs);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static void delete(Path folder) {
        try (Stream<Path> all = Files.walk(folder)) {
            for (Path each : all.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(each);
            }
        } catch (IOException | UncheckedIOException e) {
            System.err.println("Could not delete " + folder + ": " + e);
        }
    }
}
