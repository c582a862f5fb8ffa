package dev.tenon.processor.source;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.sun.source.tree.CompilationUnitTree;
import dev.tenon.McpForm;
import dev.tenon.processor.inputs.InputFiles;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import javax.annotation.processing.Filer;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;

/** The compiler's services, and which types are being compiled. It holds names only, so it outlives a round. */
public final class Compilation {
    private final ProcessingEnvironment environment;
    private final InputFiles inputs = new InputFiles();
    private final Set<String> sourceTypes = new TreeSet<>();
    private final Set<String> markedForms = new TreeSet<>();
    private final Set<String> unscanned = new TreeSet<>();
    private final Set<AskedTypes.Use> askedTypes = new LinkedHashSet<>();
    private final Set<AskedTypes.Use> taskStarts = new LinkedHashSet<>();

    public Compilation(ProcessingEnvironment environment) {
        this.environment = environment;
    }

    public Elements elements() {
        return environment.getElementUtils();
    }

    public Types types() {
        return environment.getTypeUtils();
    }

    public Filer filer() {
        return environment.getFiler();
    }

    public Optional<String> option(String name) {
        return Optional.ofNullable(environment.getOptions().get(name));
    }

    /** The project's files that have been read. */
    public InputFiles inputs() {
        return inputs;
    }

    public void addSourceType(TypeElement type) {
        sourceTypes.add(type.getQualifiedName().toString());
        if (AnnotationUse.find(type, McpForm.class.getName()).isPresent()) {
            markedForms.add(type.getQualifiedName().toString());
        }
        if (!type.getNestingKind().isNested()) {
            unscanned.add(type.getQualifiedName().toString());
        }
    }

    /** The types marked {@code @McpForm}. */
    public Set<String> markedForms() {
        return markedForms;
    }

    /** The types that calls in source ask for. Files are scanned only in a module that has something to serve. */
    public Set<AskedTypes.Use> askedTypes() {
        scanSources();
        return askedTypes;
    }

    /** The calls in source that have the shape of starting a task. */
    public Set<AskedTypes.Use> taskStarts() {
        scanSources();
        return taskStarts;
    }

    private void scanSources() {
        for (String name : unscanned) {
            AskedTypes.Found found = AskedTypes.in(elements().getTypeElement(name), environment);
            askedTypes.addAll(found.forms());
            taskStarts.addAll(found.taskStarts());
        }
        unscanned.clear();
    }

    public Stream<TypeElement> sourceTypes() {
        return sourceTypes.stream().map(elements()::getTypeElement);
    }

    /** Whether the class path has a class. */
    public boolean has(String qualifiedName) {
        return elements().getTypeElement(qualifiedName) != null;
    }

    /** Whether the class path has a Jakarta validator, and not only the annotations. */
    public boolean hasValidator() {
        return has("org.hibernate.validator.HibernateValidator") || has("org.apache.bval.jsr.ApacheValidationProvider");
    }

    public boolean hasJackson2() {
        return has("com.fasterxml.jackson.databind.ObjectMapper");
    }

    /** The syntax tree of the file that declares a type in source, if the compiler can show it. */
    Optional<CompilationUnitTree> syntaxOf(TypeElement type) {
        return SyntaxTrees.of(type, environment);
    }

    public boolean isInSource(Element element) {
        // ecj gives a parameter no owner while its method, which is then in source, waits for a generated type.
        return element.getEnclosingElement() == null
                || sourceTypes.contains(typeOf(element).getQualifiedName().toString());
    }

    /** The element itself if it is a type, else the type that declares it. */
    public static TypeElement typeOf(Element element) {
        return element instanceof TypeElement type ? type : typeOf(requireNonNull(element.getEnclosingElement()));
    }

    public String packageOf(Element element) {
        return elements().getPackageOf(element).getQualifiedName().toString();
    }

    /** Whether generated code in the package can name the type or member, given its own modifiers. */
    public boolean isAccessible(Element element, String fromPackage) {
        Set<Modifier> modifiers = element.getModifiers();
        boolean visible = modifiers.contains(Modifier.PUBLIC)
                || (!modifiers.contains(Modifier.PRIVATE) && packageOf(element).equals(fromPackage));
        return visible
                && !(element instanceof TypeElement
                        && element.getEnclosingElement() instanceof TypeElement outer
                        && !isAccessible(outer, fromPackage));
    }

    public boolean isSubtype(TypeMirror type, String supertypeName) {
        TypeElement supertype = elements().getTypeElement(supertypeName);
        return supertype != null && types().isSubtype(types().erasure(type), types().erasure(supertype.asType()));
    }

    /** Names a member within its class, the same way in every compiler: {@code rank(int,java.util.List)}. */
    public String signature(Element member) {
        if (!(member instanceof ExecutableElement method)) {
            return member instanceof TypeElement ? "" : member.getSimpleName().toString();
        }
        return method.getParameters().stream()
                .map(parameter -> erasedName(types().erasure(parameter.asType())))
                .collect(joining(",", method.getSimpleName() + "(", ")"));
    }

    private String erasedName(TypeMirror type) {
        return switch (type.getKind()) {
            case ARRAY -> erasedName(((ArrayType) type).getComponentType()) + "[]";
            case DECLARED ->
                elements().getBinaryName((TypeElement) types().asElement(type)).toString();
            default -> type.getKind().name().toLowerCase(Locale.ROOT);
        };
    }
}
