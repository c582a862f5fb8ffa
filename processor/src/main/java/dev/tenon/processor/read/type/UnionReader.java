package dev.tenon.processor.read.type;

import static java.util.Objects.requireNonNull;

import dev.tenon.processor.model.Definition;
import dev.tenon.processor.report.Rule;
import dev.tenon.processor.report.Site;
import dev.tenon.processor.source.AnnotationUse;
import dev.tenon.processor.source.Reading;
import dev.tenon.processor.source.TypeUse;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;

/** Reads a sealed type, or one that lists its subtypes in {@code @JsonSubTypes}. */
final class UnionReader {
    private final Reading reading;
    private final Faults faults;
    private final Declarations declarations;

    /** The concrete subtypes found so far, with the names that {@code @JsonSubTypes} gave them. */
    private final Map<TypeElement, Optional<String>> leaves = new LinkedHashMap<>();

    UnionReader(Reading reading, Faults faults, Declarations declarations) {
        this.reading = reading;
        this.faults = faults;
        this.declarations = declarations;
    }

    static boolean isUnion(TypeElement type) {
        return type.getModifiers().contains(Modifier.SEALED)
                || AnnotationUse.find(type, JacksonAnnotations.SUB_TYPES).isPresent();
    }

    static boolean isAbstract(TypeElement type) {
        return type.getKind().isInterface() || type.getModifiers().contains(Modifier.ABSTRACT);
    }

    Definition.Union read(TypeUse union, Position at) {
        TypeElement type = union.element();
        JacksonAnnotations.check(AnnotationUse.on(type), at, faults);
        Discriminator discriminator = new Discriminator(reading.typeUses().hierarchy(union));
        if (at.isInput() && !PropertyReader.isPortableName(discriminator.name())) {
            faults.add(
                    Rule.BAD_NAME,
                    at,
                    discriminator.typeInfo().orElseThrow().site("property"),
                    "hosts reject the discriminator's name " + discriminator.name() + ". Set property = \"type\".");
        }
        collectLeaves(type, at);
        Map<String, Definition.Variant> variants = new LinkedHashMap<>();
        Comparator<TypeElement> subclassesFirst = Comparator.comparing(leaf -> -countSupertypesAmongLeaves(leaf));
        for (TypeElement leaf : leaves.keySet().stream()
                .sorted(subclassesFirst.thenComparing(each -> tag(each, discriminator)))
                .toList()) {
            String tag = tag(leaf, discriminator);
            Position position = at.step("(" + tag + ")").at(reading.narrowest(Site.of(leaf), at.site()));
            instantiate(leaf, union, position)
                    .filter(use -> declarations.isUsable(use, position))
                    .ifPresent(use -> {
                        Definition.Variant variant =
                                new Definition.Variant(tag, declarations.define(use, null, position), position.site());
                        if (variants.putIfAbsent(tag, variant) != null) {
                            faults.add(
                                    Rule.DUPLICATE_NAME,
                                    position,
                                    "two subtypes of " + type.getSimpleName() + " are named " + tag
                                            + ". Rename one, or give it a @JsonTypeName.");
                        }
                    });
        }
        return new Definition.Union(declarations.describe(type), discriminator.name(), List.copyOf(variants.values()));
    }

    private void collectLeaves(TypeElement parent, Position at) {
        if (!isAbstract(parent)) {
            faults.add(
                    Rule.UNSUPPORTED_TYPE,
                    at,
                    Site.of(parent),
                    parent.getSimpleName() + " has both subtypes and instances of its own. Make it abstract.");
        }
        Map<TypeMirror, Optional<String>> subtypes = new LinkedHashMap<>();
        for (AnnotationUse listed : AnnotationUse.find(parent, JacksonAnnotations.SUB_TYPES)
                .map(list -> list.list("value", AnnotationUse.class))
                .orElse(List.of())) {
            TypeMirror missing = reading.compilation().types().getNoType(TypeKind.NONE);
            subtypes.put(listed.value("value", TypeMirror.class).orElse(missing), listed.text("name"));
            if (listed.values().containsKey("names")) {
                faults.add(
                        Rule.UNSUPPORTED_ANNOTATION,
                        at,
                        listed.site(),
                        "a subtype has one name on the wire. Replace names with name.");
            }
        }
        parent.getPermittedSubclasses().forEach(permitted -> subtypes.putIfAbsent(permitted, Optional.empty()));
        if (subtypes.isEmpty()) {
            faults.add(
                    Rule.UNSUPPORTED_TYPE,
                    at,
                    Site.of(parent),
                    parent.getSimpleName() + " has no subtypes. List them.");
        }
        subtypes.forEach((mirror, name) -> {
            if (mirror.getKind() != TypeKind.DECLARED) {
                faults.add(
                        Rule.UNRESOLVED_TYPE,
                        at,
                        Site.of(parent),
                        "a subtype of " + parent.getSimpleName()
                                + " was not found, and no processor generated it. Check the import and the class path.");
                return;
            }
            TypeElement subtype = (TypeElement) ((DeclaredType) mirror).asElement();
            if (subtype.equals(parent)
                    || !reading.compilation()
                            .isSubtype(mirror, parent.getQualifiedName().toString())) {
                faults.add(
                        Rule.UNSUPPORTED_TYPE,
                        at,
                        Site.of(parent),
                        subtype.getSimpleName() + " does not extend " + parent.getSimpleName()
                                + ". Take it off the list of subtypes.");
            } else if (subtype.getKind() == ElementKind.ENUM) {
                faults.add(
                        Rule.UNSUPPORTED_TYPE,
                        at,
                        Site.of(subtype),
                        subtype.getSimpleName()
                                + " is an enum, which has no place for a discriminator. Wrap it in a record.");
            } else if (isUnion(subtype)) {
                collectLeaves(subtype, at);
            } else {
                leaves.merge(subtype, name, (earlier, later) -> earlier.or(() -> later));
            }
        });
    }

    private long countSupertypesAmongLeaves(TypeElement leaf) {
        return leaf.getKind() == ElementKind.RECORD
                ? 1
                : leaves.keySet().stream()
                        .filter(other -> reading.compilation()
                                .isSubtype(
                                        leaf.asType(), other.getQualifiedName().toString()))
                        .count();
    }

    private String tag(TypeElement leaf, Discriminator discriminator) {
        return leaves.getOrDefault(leaf, Optional.empty()).orElseGet(() -> discriminator.valueFor(leaf));
    }

    /** Gives {@code Ok<Item>} for {@code Result<Item>}, and nothing for a subtype that cannot be one. */
    private Optional<TypeUse> instantiate(TypeElement leaf, TypeUse union, Position at) {
        TypeUse generic = reading.typeUses().of(leaf);
        List<TypeUse> declared = reading.typeUses().hierarchy(generic).stream()
                .filter(supertype -> supertype.className().equals(union.className()))
                .findFirst()
                .orElseThrow()
                .arguments();
        Map<Element, TypeUse> bindings = new HashMap<>();
        for (int i = 0; i < declared.size(); i++) {
            if (declared.get(i).mirror() instanceof TypeVariable variable && variable.getKind() == TypeKind.TYPEVAR) {
                bindings.put(variable.asElement(), union.arguments().get(i));
            } else if (leaf.getTypeParameters().isEmpty()
                    && !declared.get(i)
                            .javaType()
                            .equals(union.arguments().get(i).javaType())) {
                return Optional.empty();
            }
        }
        if (!bindings.keySet().containsAll(leaf.getTypeParameters())) {
            faults.add(
                    Rule.UNSUPPORTED_TYPE,
                    at,
                    union + " does not settle the type arguments of " + generic
                            + ". Pass each of them straight to the supertype.");
            return Optional.empty();
        }
        return Optional.of(generic.withArguments(leaf.getTypeParameters().stream()
                .map(each -> requireNonNull(bindings.get(each)))
                .toList()));
    }
}
