package dev.tenon.processor.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.tenon.processor.McpProcessor;
import java.io.File;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.annotation.processing.Processor;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.eclipse.jdt.internal.compiler.tool.EclipseCompiler;

/** A user's project in a folder, compiled by a real compiler with its warnings on. */
public final class Project {
    /** On the first line, so that line numbers are those of the test's text. */
    public static final String IMPORTS = Stream.of(
                    "dev.tenon",
                    "java.math",
                    "java.net",
                    "java.time",
                    "java.util",
                    "java.util.concurrent",
                    "com.fasterxml.jackson.annotation",
                    "jakarta.validation.constraints",
                    "org.jspecify.annotations",
                    "tools.jackson.databind")
            .map(name -> "import " + name + ".*; ")
            .collect(joining());

    private final Path root;
    private final List<Path> sources = new ArrayList<>();
    private final List<Path> libraries = new ArrayList<>();
    private final List<String> moreFlags = new ArrayList<>();
    private List<String> classPath =
            List.of(System.getProperty("java.class.path").split(File.pathSeparator, -1));
    private final List<Processor> processors = new ArrayList<>(List.of(new McpProcessor()));

    public Project(Path root) {
        this.root = root;
    }

    public static String app(String members) {
        return "@NullMarked @McpServer(name = \"app\") class App {\n" + members + "}";
    }

    /** Adds a source file by qualified name. It needs no package line, nor the usual imports. */
    public Project source(String qualifiedName, String text) {
        int dot = qualifiedName.lastIndexOf('.');
        String header = dot < 0 ? "" : "package " + qualifiedName.substring(0, dot) + "; ";
        return sourceFile("src/" + qualifiedName.replace('.', '/') + ".java", header + IMPORTS + text);
    }

    public Project sourceFile(String path, String text) {
        sources.add(root.resolve(path));
        return file(path, text);
    }

    public Project file(String path, String text) {
        return file(path, text.getBytes(UTF_8));
    }

    public Project file(String path, byte[] bytes) {
        try {
            Files.createDirectories(root.resolve(path).getParent());
            Files.write(root.resolve(path), bytes);
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Project library(Path jarOrFolder) {
        libraries.add(jarOrFolder);
        return this;
    }

    /** Takes the jars whose paths match off the class path that the project is compiled with. */
    public Project without(String regex) {
        classPath = classPath.stream()
                .filter(Pattern.compile(regex).asPredicate().negate())
                .toList();
        return this;
    }

    public Project flags(String... flags) {
        moreFlags.addAll(List.of(flags));
        return this;
    }

    public Project processors(Processor... replacements) {
        processors.clear();
        processors.addAll(List.of(replacements));
        return this;
    }

    /** Also runs another project's processor, which may generate or change the classes that Tenon reads. */
    public Project withProcessor(String className) {
        try {
            processors.add(Class.forName(className)
                    .asSubclass(Processor.class)
                    .getConstructor()
                    .newInstance());
            return this;
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    public Build javac() {
        return compile(
                ToolProvider.getSystemJavaCompiler(), "--release", "17", "-Xlint:all,-processing,-path,-classfile");
    }

    public Build ecj() {
        // The shared imports are mostly unused, and ecj objects to every other tool's @SuppressWarnings names.
        return compile(new EclipseCompiler(), "-17", "-warn:-unusedImport,warningToken");
    }

    private Build compile(JavaCompiler compiler, String... flags) {
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        try (StandardJavaFileManager files = compiler.getStandardFileManager(null, Locale.ROOT, UTF_8)) {
            Path classes = Files.createDirectories(root.resolve("classes"));
            Path generated = Files.createDirectories(root.resolve("generated"));
            String path = Stream.concat(libraries.stream().map(Path::toString), classPath.stream())
                    .collect(joining(File.pathSeparator));
            List<String> options = new ArrayList<>(List.of(flags));
            options.addAll(moreFlags);
            options.addAll(List.of(
                    "-encoding",
                    "UTF-8",
                    "-d",
                    classes.toString(),
                    "-s",
                    generated.toString(),
                    "-cp",
                    path,
                    "-Atenon.root=" + root));
            JavaCompiler.CompilationTask task = compiler.getTask(
                    new StringWriter(),
                    files,
                    diagnostics,
                    options,
                    null,
                    files.getJavaFileObjectsFromFiles(
                            sources.stream().map(Path::toFile).toList()));
            task.setProcessors(processors);
            boolean succeeded = task.call();
            return new Build(succeeded, diagnostics.getDiagnostics(), classes, generated, libraries, path);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
