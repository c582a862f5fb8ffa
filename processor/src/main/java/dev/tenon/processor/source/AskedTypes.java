package dev.tenon.processor.source;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePathScanner;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import org.jspecify.annotations.Nullable;

/**
 * Finds the class literals in calls such as {@code context.ask(key, message, Answer.class)}. Method bodies are not yet
 * type-checked when processors run, so calls are recognised by their form, and names are resolved here.
 */
public final class AskedTypes {
    private static final Set<String> METHODS = Set.of("ask", "question", "form");

    /**
     * One class literal.
     *
     * @param caller the qualified name of the innermost member class around the call
     * @param local whether a class of that name is declared inside a method of the file
     */
    public record Use(String written, String caller, boolean local, List<String> imports) {
        /** Follows Java's order: enclosing classes, single imports, the package, then imports on demand. */
        public Optional<TypeElement> resolve(Compilation compilation) {
            Elements elements = compilation.elements();
            String first = written.split("\\.", -1)[0];
            String rest = written.substring(first.length());
            TypeElement from = elements.getTypeElement(caller);
            Stream<String> inScope = Stream.<Element>iterate(
                            from, TypeElement.class::isInstance, Element::getEnclosingElement)
                    .flatMap(type -> ElementFilter.typesIn(elements.getAllMembers((TypeElement) type)).stream())
                    .filter(member -> member.getSimpleName().contentEquals(first))
                    .map(member -> member.getQualifiedName().toString());
            String packageName = compilation.packageOf(from);
            return Stream.of(
                            inScope,
                            imports.stream().filter(name -> name.endsWith("." + first)),
                            Stream.of(packageName.isEmpty() ? first : packageName + "." + first),
                            Stream.concat(imports.stream(), Stream.of("java.lang.*"))
                                    .filter(name -> name.endsWith(".*"))
                                    .map(name -> name.replace("*", first)),
                            Stream.of(first))
                    .flatMap(Function.identity())
                    .map(name -> elements.getTypeElement(name + rest))
                    .filter(Objects::nonNull)
                    .findFirst();
        }
    }

    private AskedTypes() {}

    /** Returns the uses in the file of a top-level class. */
    public static List<Use> in(TypeElement type, ProcessingEnvironment environment) {
        return SyntaxTrees.of(type, environment)
                .map(unit -> new Scanner(unit).uses())
                .orElse(List.of());
    }

    private static final class Scanner extends TreePathScanner<@Nullable Void, @Nullable Void> {
        private final CompilationUnitTree unit;
        private final Deque<String> classes = new ArrayDeque<>();
        private final Set<String> localClasses = new HashSet<>();
        private final List<String> imports;
        private final List<Use> uses = new ArrayList<>();
        private int localDepth;

        Scanner(CompilationUnitTree unit) {
            this.unit = unit;
            this.imports = unit.getImports().stream()
                    .map(ImportTree::getQualifiedIdentifier)
                    .map(Object::toString)
                    .toList();
        }

        List<Use> uses() {
            scan(unit, null);
            // Other libraries have an `ask` too.
            return uses.isEmpty() || unit.toString().contains("dev.tenon.") ? uses : List.of();
        }

        @Override
        public @Nullable Void visitClass(ClassTree type, @Nullable Void unused) {
            Tree parent = getCurrentPath().getParentPath().getLeaf();
            if (localDepth > 0 || !(parent instanceof ClassTree || parent instanceof CompilationUnitTree)) {
                localClasses.add(type.getSimpleName().toString());
                localDepth++;
                super.visitClass(type, null);
                localDepth--;
            } else {
                String outer = classes.isEmpty() ? Objects.toString(unit.getPackageName(), "") : classes.element();
                classes.push((outer.isEmpty() ? "" : outer + ".") + type.getSimpleName());
                super.visitClass(type, null);
                classes.pop();
                localClasses.clear();
            }
            return null;
        }

        @Override
        public @Nullable Void visitMethodInvocation(MethodInvocationTree call, @Nullable Void unused) {
            List<? extends ExpressionTree> arguments = call.getArguments();
            String method = call.getMethodSelect() instanceof MemberSelectTree select
                    ? select.getIdentifier().toString()
                    : call.getMethodSelect().toString();
            if (METHODS.contains(method)
                    && arguments.size() == 3
                    && arguments.get(2) instanceof MemberSelectTree literal
                    && literal.getIdentifier().contentEquals("class")) {
                String written = literal.getExpression().toString();
                uses.add(new Use(written, classes.element(), localClasses.contains(written), imports));
            }
            return super.visitMethodInvocation(call, null);
        }
    }
}
