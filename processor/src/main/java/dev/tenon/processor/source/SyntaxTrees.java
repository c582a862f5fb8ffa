package dev.tenon.processor.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.TypeElement;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** Gets the syntax tree of a source file, which the standard processing API does not offer. */
final class SyntaxTrees {
    private SyntaxTrees() {}

    /** Gives nothing under a compiler that is neither javac nor ecj; forms then need {@code @McpForm}. */
    static Optional<CompilationUnitTree> of(TypeElement type, ProcessingEnvironment environment) {
        try {
            return Optional.ofNullable(Trees.instance(environment).getPath(type))
                    .map(TreePath::getCompilationUnit);
        } catch (IllegalArgumentException notJavac) {
            return parseFileOf(type);
        }
    }

    /** ecj's elements tell their file, which the JDK's parser can then read. */
    private static Optional<CompilationUnitTree> parseFileOf(TypeElement type) {
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        if (javac == null) {
            return Optional.empty();
        }
        try (StandardJavaFileManager files = javac.getStandardFileManager(ignored -> {}, null, UTF_8)) {
            Path file = Path.of(
                    String.valueOf(type.getClass().getMethod("getFileName").invoke(type)));
            JavacTask task = (JavacTask) javac.getTask(
                    null, files, ignored -> {}, List.of("-proc:none"), null, files.getJavaFileObjects(file));
            return Optional.of(task.parse().iterator().next());
        } catch (ReflectiveOperationException | IOException notEcj) {
            return Optional.empty();
        }
    }
}
