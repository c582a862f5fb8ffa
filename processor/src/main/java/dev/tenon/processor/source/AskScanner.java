package dev.tenon.processor.source;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ParameterizedTypeTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import dev.tenon.InterceptedCall;
import dev.tenon.Question;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Collects one file's calls that have the shape of asking for a form or starting a task, each with the type that it is made on. */
final class AskScanner extends TreePathScanner<@Nullable Void, @Nullable Void> {
    private static final Set<Tree.Kind> SCOPES = Set.of(
            Tree.Kind.METHOD,
            Tree.Kind.LAMBDA_EXPRESSION,
            Tree.Kind.BLOCK,
            Tree.Kind.FOR_LOOP,
            Tree.Kind.ENHANCED_FOR_LOOP,
            Tree.Kind.TRY,
            Tree.Kind.CATCH);
    private static final Set<String> TASK_METHODS = Set.of("startTask", "requireTask");
    private static final String QUESTION = Question.class.getName();

    /** A variable, with its type as written. A field is entered twice, also as {@code this.name}. */
    private record Variable(String name, String type) {}

    private final CompilationUnitTree unit;
    private final List<String> imports;
    private final Deque<String> classes = new ArrayDeque<>();
    private final Set<String> localClasses = new HashSet<>();
    private final Deque<Variable> inScope = new ArrayDeque<>();
    private final List<AskedTypes.Use> uses = new ArrayList<>();
    private final List<AskedTypes.Use> taskStarts = new ArrayList<>();
    private int localDepth;

    AskScanner(CompilationUnitTree unit) {
        this.unit = unit;
        this.imports = unit.getImports().stream()
                .map(ImportTree::getQualifiedIdentifier)
                .map(Object::toString)
                .toList();
    }

    AskedTypes.Found find() {
        scan(new TreePath(unit), null);
        return new AskedTypes.Found(uses, taskStarts);
    }

    @Override
    public @Nullable Void scan(@Nullable Tree tree, @Nullable Void unused) {
        int outer = inScope.size();
        super.scan(tree, null);
        if (tree instanceof ClassTree || (tree != null && SCOPES.contains(tree.getKind()))) {
            while (inScope.size() > outer) {
                inScope.pop();
            }
        }
        return null;
    }

    @Override
    public @Nullable Void visitClass(ClassTree type, @Nullable Void unused) {
        for (Tree member : type.getMembers()) {
            if (member instanceof VariableTree field) {
                inScope.push(new Variable(field.getName().toString(), declaredType(field)));
                inScope.push(new Variable("this." + field.getName(), declaredType(field)));
            }
        }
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
    public @Nullable Void visitVariable(VariableTree variable, @Nullable Void unused) {
        boolean intercepted =
                variable.getType() == null && isInterceptor(getCurrentPath().getParentPath());
        inScope.push(new Variable(
                variable.getName().toString(), intercepted ? InterceptedCall.class.getName() : declaredType(variable)));
        return super.visitVariable(variable, null);
    }

    @Override
    public @Nullable Void visitMethodInvocation(MethodInvocationTree call, @Nullable Void unused) {
        String method = nameOf(call);
        if (method.equals("ask") || method.equals("form")) {
            boolean imported = method.equals("form")
                    && (imports.contains(QUESTION + ".form") || imports.contains(QUESTION + ".*"));
            add(
                    call.getArguments(),
                    call.getMethodSelect() instanceof MemberSelectTree select
                            ? typeOf(select.getExpression())
                            : imported ? QUESTION : "");
        }
        if (call.getArguments().isEmpty() && call.getMethodSelect() instanceof MemberSelectTree select) {
            addIfStartsTask(method, select.getExpression());
        }
        return super.visitMethodInvocation(call, null);
    }

    @Override
    public @Nullable Void visitMemberReference(MemberReferenceTree reference, @Nullable Void unused) {
        addIfStartsTask(reference.getName().toString(), reference.getQualifierExpression());
        return super.visitMemberReference(reference, null);
    }

    private void addIfStartsTask(String method, ExpressionTree receiver) {
        if (TASK_METHODS.contains(method)) {
            taskStarts.add(new AskedTypes.Use(method, typeOf(receiver), classes.element(), false, imports));
        }
    }

    @Override
    public @Nullable Void visitNewClass(NewClassTree creation, @Nullable Void unused) {
        if (creation.getIdentifier() instanceof ParameterizedTypeTree generic
                && generic.getType().toString().endsWith("Form")) {
            add(creation.getArguments(), generic.getType().toString());
        }
        return super.visitNewClass(creation, null);
    }

    private void add(List<? extends ExpressionTree> arguments, String receiver) {
        if (arguments.size() == 3
                && arguments.get(2) instanceof MemberSelectTree literal
                && literal.getIdentifier().contentEquals("class")) {
            String written = literal.getExpression().toString();
            uses.add(new AskedTypes.Use(written, receiver, classes.element(), localClasses.contains(written), imports));
        }
    }

    private String declaredType(VariableTree variable) {
        return variable.getType() != null ? variable.getType().toString() : typeOf(variable.getInitializer());
    }

    /** A name that is no variable is taken for a type. {@code call.context()} counts as the call that it belongs to. */
    private String typeOf(@Nullable ExpressionTree expression) {
        if (expression instanceof MethodInvocationTree call
                && call.getMethodSelect() instanceof MemberSelectTree select
                && select.getIdentifier().contentEquals("context")) {
            return typeOf(select.getExpression());
        }
        if (!(expression instanceof IdentifierTree || expression instanceof MemberSelectTree)) {
            return "";
        }
        String name = expression.toString();
        return inScope.stream()
                .filter(variable -> variable.name().equals(name))
                .map(Variable::type)
                .findFirst()
                .orElse(name);
    }

    /** Whether this is a lambda that is passed to {@code intercept}, or declared as an {@code Interceptor}. */
    private static boolean isInterceptor(TreePath path) {
        Tree use = path.getParentPath().getLeaf();
        return path.getLeaf() instanceof LambdaExpressionTree
                && ((use instanceof MethodInvocationTree call && nameOf(call).equals("intercept"))
                        || (use instanceof VariableTree variable
                                && String.valueOf(variable.getType()).matches("(dev\\.tenon\\.)?Interceptor")));
    }

    private static String nameOf(MethodInvocationTree call) {
        return call.getMethodSelect() instanceof MemberSelectTree select
                ? select.getIdentifier().toString()
                : call.getMethodSelect().toString();
    }
}
