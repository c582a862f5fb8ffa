package dev.tenon.processor;

import com.google.auto.service.AutoService;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.Plugin;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import dev.tenon.processor.report.Rule;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.tools.Diagnostic;

/**
 * Fails a compilation that has a server and runs no processors. Since JDK 23, javac ignores those on the class path
 * without a word, but it still starts the plugins that it finds there.
 */
@AutoService(Plugin.class)
public final class ProcessorNotRunCheck implements Plugin {
    /** Called by the compiler. */
    public ProcessorNotRunCheck() {}

    @Override
    public String getName() {
        return "TenonProcessorNotRun";
    }

    @Override
    public boolean autoStart() {
        return true;
    }

    @Override
    public void init(JavacTask task, String... args) {
        task.addTaskListener(new Listener(task));
    }

    private static final class Listener implements TaskListener {
        private final JavacTask task;
        private boolean processing;

        Listener(JavacTask task) {
            this.task = task;
        }

        @Override
        public void started(TaskEvent event) {
            processing |= event.getKind() == TaskEvent.Kind.ANNOTATION_PROCESSING;
        }

        @Override
        public void finished(TaskEvent event) {
            if (processing || event.getKind() != TaskEvent.Kind.ENTER) {
                return;
            }
            CompilationUnitTree unit = event.getCompilationUnit();
            String prefix = unit.getPackageName() == null ? "" : unit.getPackageName() + ".";
            for (Tree declaration : unit.getTypeDecls()) {
                if (Trees.instance(task).getElement(new TreePath(new TreePath(unit), declaration))
                        instanceof TypeElement type) {
                    check(type, prefix, unit);
                }
            }
        }

        private void check(TypeElement type, String prefix, CompilationUnitTree unit) {
            String name = prefix + type.getSimpleName();
            // A build may have run the processor in a pass of its own.
            if (isServer(type) && task.getElements().getTypeElement(name + "Mcp") == null) {
                Trees trees = Trees.instance(task);
                trees.printMessage(
                        Diagnostic.Kind.ERROR,
                        "[" + Rule.PROCESSOR_NOT_RUN.tag() + "] Annotation processing is off, so " + name
                                + "Mcp was not written. Since JDK 23, javac runs no processor from the class path."
                                + " Put tenon-processor on the processor path, or compile with -proc:full."
                                + " If the build has -proc:none or <proc>none</proc>, remove that.",
                        trees.getTree(type),
                        unit);
            }
            ElementFilter.typesIn(type.getEnclosedElements()).forEach(member -> check(member, name, unit));
        }

        private static boolean isServer(TypeElement type) {
            return type.getAnnotationMirrors().stream()
                    .anyMatch(mark -> mark.getAnnotationType().toString().equals("dev.tenon.McpServer"));
        }
    }
}
