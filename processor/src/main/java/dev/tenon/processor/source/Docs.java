package dev.tenon.processor.source;

import dev.tenon.McpTool;
import dev.tenon.Naming;
import dev.tenon.processor.source.DocArchive.Entry;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;

/** Javadoc and parameter names, from source or from a jar. All that is read from source goes in the archive. Valid for one round. */
public final class Docs {
    /** The key of the entry that names forms, which no member can have. */
    private static final String FORMS = "<forms>";

    private final Compilation compilation;
    private final DocArchive archive;
    private final TypeUses typeUses;
    private final Naming naming;
    private final Map<Element, Entry> parsed = new HashMap<>();

    Docs(Compilation compilation, DocArchive archive, TypeUses typeUses, Naming naming) {
        this.naming = naming;
        this.compilation = compilation;
        this.archive = archive;
        this.typeUses = typeUses;
    }

    /** The Javadoc of a type, field, constructor or method. A method without any has that of the one it overrides. */
    public Javadoc of(Element element) {
        return entry(element).map(Entry::javadoc).orElse(Javadoc.NONE);
    }

    /** The parameters' names, unless the method is from a jar that was built without the processor. */
    Optional<List<String>> parameterNames(ExecutableElement method) {
        return entry(method).map(Entry::names);
    }

    /** The forms that a class's module asks for: those given, for a class in source, or else those it was compiled with. */
    public Collection<String> forms(TypeElement type, Set<String> ofThisModule) {
        if (!compilation.isInSource(type)) {
            return archive.find(type, FORMS).map(Entry::names).orElse(List.of());
        }
        if (!ofThisModule.isEmpty()) {
            archive.record(
                    type,
                    FORMS,
                    new Entry(Javadoc.NONE, ofThisModule.stream().sorted().toList()));
        }
        return ofThisModule;
    }

    private Optional<Entry> entry(Element element) {
        if (!compilation.isInSource(element)) {
            return archive.find(Compilation.typeOf(element), compilation.signature(element));
        }
        // Not computeIfAbsent, as reading one comment reads those it inherits from.
        if (!parsed.containsKey(element)) {
            parsed.put(element, readAndArchive(element));
        }
        return Optional.of(parsed.get(element));
    }

    private Entry readAndArchive(Element element) {
        TypeElement type = Compilation.typeOf(element);
        List<String> names = element instanceof ExecutableElement method
                ? method.getParameters().stream()
                        .map(each -> each.getSimpleName().toString())
                        .toList()
                : List.of();
        Entry entry = new Entry(readComment(element), names);
        // A record's own class file names its components.
        boolean needsNames = !names.isEmpty()
                && !(element.getKind() == ElementKind.CONSTRUCTOR && type.getKind() == ElementKind.RECORD);
        if (needsNames || !entry.javadoc().equals(Javadoc.NONE)) {
            archive.record(type, compilation.signature(element), entry);
        }
        return entry;
    }

    private Javadoc readComment(Element element) {
        String comment = compilation.elements().getDocComment(element);
        if (comment == null || comment.isBlank()) {
            return inherited(element);
        }
        return Javadoc.parse(comment, isMarkdown(element), inherited(element), (tag, target) -> switch (tag) {
            case "value" -> members(element, target).flatMap(Docs::constantText).findFirst();
            // The model knows a tool by its name on the wire.
            case "link" -> members(element, target).flatMap(this::toolName).findFirst();
            default -> Optional.empty();
        });
    }

    /** Whether the comment is written with {@code ///}, which compilers read, and tell, from Java 23 on. */
    private boolean isMarkdown(Element element) {
        try {
            return String.valueOf(Elements.class
                            .getMethod("getDocCommentKind", Element.class)
                            .invoke(compilation.elements(), element))
                    .equals("END_OF_LINE");
        } catch (ReflectiveOperationException before23) {
            return false;
        }
    }

    private Javadoc inherited(Element element) {
        if (!(element instanceof ExecutableElement method)) {
            return Javadoc.NONE;
        }
        TypeElement owner = Compilation.typeOf(method);
        return typeUses.hierarchy(typeUses.of(owner)).stream()
                .skip(1)
                .filter(supertype -> supertype.kind() == TypeKind.DECLARED)
                .flatMap(
                        supertype -> ElementFilter.methodsIn(supertype.element().getEnclosedElements()).stream())
                .filter(candidate -> compilation.elements().overrides(method, candidate, owner))
                .findFirst()
                .map(overridden -> renamed(overridden, method))
                .orElse(Javadoc.NONE);
    }

    /** An overriding method may call its parameters something else. */
    private Javadoc renamed(ExecutableElement overridden, ExecutableElement method) {
        Javadoc javadoc = of(overridden);
        List<String> names = parameterNames(overridden).orElse(List.of());
        Map<String, String> parameters = new LinkedHashMap<>();
        for (int i = 0; i < names.size(); i++) {
            parameters.put(method.getParameters().get(i).getSimpleName().toString(), javadoc.parameter(names.get(i)));
        }
        return new Javadoc(javadoc.text(), parameters);
    }

    /** The members that {@code #name} or {@code Type#name} may refer to, in the comment's class, around it or beside it. */
    private Stream<Element> members(Element from, String reference) {
        String[] parts = reference.split("#", -1);
        String typeName = parts.length == 2 ? parts[0] : "";
        Stream<Element> owners = typeName.isEmpty()
                ? Stream.iterate(from, Objects::nonNull, Element::getEnclosingElement)
                        .filter(TypeElement.class::isInstance)
                : Stream.of(compilation.packageOf(from) + "." + typeName, typeName)
                        .filter(SourceVersion::isName)
                        .<Element>map(compilation.elements()::getTypeElement)
                        .filter(Objects::nonNull);
        return owners.<Element>flatMap(owner -> owner.getEnclosedElements().stream())
                .filter(member -> member.getSimpleName().contentEquals(parts[parts.length - 1]));
    }

    private static Stream<String> constantText(Element member) {
        return Stream.ofNullable(member instanceof VariableElement field ? field.getConstantValue() : null)
                .map(String::valueOf);
    }

    private Stream<String> toolName(Element member) {
        return Marker.on(member).stream()
                .filter(marker -> marker.kind() == McpTool.class)
                .map(tool -> Names.ofFeature(
                        tool.annotation(), member, tool.dialect().isForeign() ? Naming.AS_WRITTEN : naming));
    }
}
