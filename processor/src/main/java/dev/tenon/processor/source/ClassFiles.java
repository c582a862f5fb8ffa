package dev.tenon.processor.source;

import static java.util.stream.Collectors.joining;

import dev.tenon.processor.report.Site;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Type;
import org.objectweb.asm.TypeReference;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeAnnotationNode;

/**
 * Reads from class files what compilers do not pass on. Before 22, javac hides type annotations (JDK-8225377), so a
 * record from a jar would silently lose JSpecify's {@code @Nullable} and the constraint in {@code List<@Size String>}.
 * And ecj loses the order of members.
 */
final class ClassFiles {
    private static final boolean COMPILER_HIDES_THEM = Runtime.version().feature() < 22;
    private static final int OWN_TYPE = -1;
    private static final String SUPERTYPES = "<supertypes>";

    /** A field's or method's own type, or that of the method's parameter with this index. */
    private record Target(String signature, int parameter) {}

    private final Compilation compilation;
    private final Map<TypeElement, ClassNode> parsed = new HashMap<>();
    private final Map<TypeElement, Map<Target, List<TypeAnnotationNode>>> byClass = new HashMap<>();

    ClassFiles(Compilation compilation) {
        this.compilation = compilation;
    }

    /** Returns the annotations within a type's superclass, for the index -1, or within one of its interfaces. */
    Map<String, List<AnnotationUse>> supertypeAnnotations(TypeElement type, int index) {
        return COMPILER_HIDES_THEM && !compilation.isInSource(type)
                ? byPath(type, new Target(SUPERTYPES, index))
                : Map.of();
    }

    /** Returns the annotations within a declaration's type, by type path. */
    Map<String, List<AnnotationUse>> typeAnnotations(Element declaration) {
        if (!COMPILER_HIDES_THEM || compilation.isInSource(declaration)) {
            return Map.of();
        }
        Target target = declaration.getEnclosingElement() instanceof ExecutableElement method
                ? new Target(
                        compilation.signature(method), method.getParameters().indexOf(declaration))
                : new Target(compilation.signature(declaration), OWN_TYPE);
        return byPath(declaration, target);
    }

    private Map<String, List<AnnotationUse>> byPath(Element declaration, Target target) {
        Map<String, List<AnnotationUse>> byPath = new HashMap<>();
        for (TypeAnnotationNode node : byClass.computeIfAbsent(Compilation.typeOf(declaration), this::read)
                .getOrDefault(target, List.of())) {
            String path = node.typePath == null ? "" : node.typePath.toString();
            convert(node, Site.of(declaration)).ifPresent(byPath.computeIfAbsent(path, any -> new ArrayList<>())::add);
        }
        return byPath;
    }

    private Map<Target, List<TypeAnnotationNode>> read(TypeElement type) {
        ClassNode classFile = parse(type);
        Map<Target, List<TypeAnnotationNode>> targets = new HashMap<>();
        index(SUPERTYPES, classFile.visibleTypeAnnotations, targets);
        index(SUPERTYPES, classFile.invisibleTypeAnnotations, targets);
        for (FieldNode field : classFile.fields) {
            index(field.name, field.visibleTypeAnnotations, targets);
            index(field.name, field.invisibleTypeAnnotations, targets);
        }
        for (MethodNode method : classFile.methods) {
            String signature = Arrays.stream(Type.getArgumentTypes(method.desc))
                    .map(Type::getClassName)
                    .collect(joining(",", method.name + "(", ")"));
            index(signature, method.visibleTypeAnnotations, targets);
            index(signature, method.invisibleTypeAnnotations, targets);
        }
        return targets;
    }

    /** Returns a type's members in the order of their declaration, fields first. */
    List<? extends Element> members(TypeElement type) {
        if (compilation.isInSource(type)) {
            return type.getEnclosedElements();
        }
        ClassNode classFile = parse(type);
        List<String> order = Stream.concat(
                        classFile.fields.stream().map(field -> field.name),
                        classFile.methods.stream().map(method -> method.name + "()"))
                .toList();
        return type.getEnclosedElements().stream()
                .sorted(Comparator.comparing(member ->
                        order.indexOf(member.getSimpleName() + (member.getKind().isField() ? "" : "()"))))
                .toList();
    }

    private ClassNode parse(TypeElement type) {
        return parsed.computeIfAbsent(type, any -> {
            ClassNode classFile = new ClassNode();
            try {
                new LibraryFiles(compilation)
                        .classFile(type)
                        .ifPresent(bytes -> new ClassReader(bytes).accept(classFile, ClassReader.SKIP_CODE));
            } catch (IllegalArgumentException newerThanAsm) {
                // Only a javac that hides nothing can use such a file, so the compiler's own view is enough.
            }
            return classFile;
        });
    }

    private static void index(
            String signature, @Nullable List<TypeAnnotationNode> nodes, Map<Target, List<TypeAnnotationNode>> targets) {
        for (TypeAnnotationNode node : Objects.requireNonNullElse(nodes, List.<TypeAnnotationNode>of())) {
            TypeReference reference = new TypeReference(node.typeRef);
            Integer index = switch (reference.getSort()) {
                case TypeReference.METHOD_FORMAL_PARAMETER -> reference.getFormalParameterIndex();
                case TypeReference.CLASS_EXTENDS -> reference.getSuperTypeIndex();
                case TypeReference.METHOD_RETURN, TypeReference.FIELD -> OWN_TYPE;
                default -> null;
            };
            if (index != null) {
                targets.computeIfAbsent(new Target(signature, index), any -> new ArrayList<>())
                        .add(node);
            }
        }
    }

    private Optional<AnnotationUse> convert(AnnotationNode node, Site site) {
        Map<String, Object> values = new TreeMap<>();
        for (int i = 0; node.values != null && i < node.values.size(); i += 2) {
            values.put((String) node.values.get(i), plain(node.values.get(i + 1), site));
        }
        return typeNamed(Type.getType(node.desc)).map(type -> new AnnotationUse(type, values, site));
    }

    private Object plain(Object value, Site site) {
        if (value instanceof List<?> items) {
            return items.stream().map(item -> plain(item, site)).toList();
        }
        if (value instanceof AnnotationNode nested) {
            return convert(nested, site).map(Object.class::cast).orElse(nested.desc);
        }
        if (value instanceof Type type) {
            return typeNamed(type).<Object>map(TypeElement::asType).orElse(type.getClassName());
        }
        return value instanceof String[] enumConstant ? enumConstant[1] : value;
    }

    private Optional<TypeElement> typeNamed(Type type) {
        return Optional.ofNullable(
                compilation.elements().getTypeElement(type.getClassName().replace('$', '.')));
    }
}
