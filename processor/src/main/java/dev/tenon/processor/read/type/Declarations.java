package dev.tenon.processor.read.type;

import dev.tenon.processor.model.Definition;
import dev.tenon.processor.model.Tag;
import dev.tenon.processor.model.TypeTable;
import dev.tenon.processor.model.ValueType;
import dev.tenon.processor.report.Rule;
import dev.tenon.processor.source.AnnotationUse;
import dev.tenon.processor.source.Reading;
import dev.tenon.processor.source.TypeUse;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.TreeSet;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import org.jspecify.annotations.Nullable;

/** Reads each of the user's own types once for each direction, and keeps them in the table. */
final class Declarations {
    /** A type may hold itself with larger arguments this often before it counts as endless. */
    private static final int MAX_GROWTH = 3;

    private final Reading reading;
    private final Faults faults;
    private final PropertyReader properties;
    private final TypeTable table;
    private final Deque<TypeUse> open = new ArrayDeque<>();

    Declarations(Reading reading, Faults faults, PropertyReader properties, String packageName) {
        this.reading = reading;
        this.faults = faults;
        this.properties = properties;
        this.table = new TypeTable(
                packageName, new LinkedHashMap<>(), new LinkedHashSet<>(), new HashSet<>(), new TreeSet<>());
    }

    TypeTable table() {
        return table;
    }

    Optional<ValueType> read(TypeUse use, Position at) {
        if (!isUsable(use, at)) {
            return Optional.empty();
        }
        if (use.element().getKind() == ElementKind.ENUM) {
            ValueType.Enumeration enumeration = new EnumReader(reading, faults, this).read(use, at);
            table.enums().add(enumeration);
            return Optional.of(enumeration);
        }
        return Optional.of(define(use, ownTag(use, at), at));
    }

    private @Nullable Tag ownTag(TypeUse use, Position at) {
        Discriminator discriminator = new Discriminator(reading.typeUses().hierarchy(use));
        boolean tagged = discriminator.typeInfo().isPresent()
                && !UnionReader.isUnion(use.element())
                // An input does without a tag whose name hosts would reject, such as Jackson's default.
                && (!at.isInput() || PropertyReader.isPortableName(discriminator.name()));
        return tagged ? new Tag(discriminator.name(), discriminator.valueFor(use.element()), at.site()) : null;
    }

    /** A variant is defined without a tag, since its union reads and writes that. */
    ValueType.Reference define(TypeUse use, @Nullable Tag tag, Position at) {
        ValueType.Reference reference = new ValueType.Reference(
                use.identity() + (tag == null ? "" : " tagged"), at.direction(), use.javaType());
        // The placeholder ends the recursion when the type holds itself.
        if (table.definitions().putIfAbsent(reference, StructReader.EMPTY) == null) {
            open.push(use);
            Definition definition = UnionReader.isUnion(use.element())
                    ? new UnionReader(reading, faults, this).read(use, at)
                    : new StructReader(reading, faults, properties, this, reference, use, at).read(tag);
            open.pop();
            table.definitions().put(reference, definition);
        }
        return reference;
    }

    /** Checks that generated code can name the type, with all its arguments. */
    boolean isUsable(TypeUse use, Position at) {
        if (use.arguments().stream()
                .anyMatch(argument -> argument.wildcard() || argument.kind() == TypeKind.WILDCARD)) {
            faults.add(Rule.UNSUPPORTED_TYPE, at, use + " has a wildcard argument. Name the type exactly.");
            return false;
        }
        if (use.mirror() instanceof DeclaredType declared
                && declared.getEnclosingType() instanceof DeclaredType owner
                && owner.getKind() == TypeKind.DECLARED
                && !owner.getTypeArguments().isEmpty()) {
            faults.add(Rule.UNSUPPORTED_TYPE, at, use + " is an inner class of a generic class. Make it static.");
            return false;
        }
        if (open.stream()
                        .filter(outer -> outer.className().equals(use.className()) && outer.size() < use.size())
                        .count()
                >= MAX_GROWTH) {
            faults.add(
                    Rule.UNSUPPORTED_TYPE,
                    at,
                    use.element().getSimpleName()
                            + " holds itself with ever larger type arguments, so its schema has no end. Keep the arguments the same.");
            return false;
        }
        return isNameable(use, at);
    }

    private boolean isNameable(TypeUse use, Position at) {
        if (use.kind() == TypeKind.TYPEVAR) {
            faults.add(
                    Rule.UNSUPPORTED_TYPE,
                    at,
                    "the type " + use + " could be anything, so it has no schema. Name a concrete type.");
            return false;
        }
        if (use.kind() == TypeKind.DECLARED) {
            if (!canUse(use.element())) {
                faults.add(
                        Rule.INACCESSIBLE,
                        at,
                        use.element().getSimpleName() + " is not visible to the generated code in "
                                + (table.packageName().isEmpty() ? "the unnamed package" : table.packageName())
                                + ". Make it, and any class around it, "
                                + (reading.compilation()
                                                .packageOf(use.element())
                                                .equals(table.packageName())
                                        ? "package-private or public."
                                        : "public."));
                return false;
            }
            noteUse(use.element());
        }
        return use.arguments().stream().allMatch(argument -> isNameable(argument, at));
    }

    boolean canUse(Element element) {
        return reading.compilation().isAccessible(element, table.packageName());
    }

    void noteUse(Element element) {
        if (reading.compilation().elements().isDeprecated(element)) {
            boolean forRemoval = AnnotationUse.find(element, Deprecated.class.getName())
                    .flatMap(deprecated -> deprecated.value("forRemoval", Boolean.class))
                    .orElse(false);
            table.warnings().add(forRemoval ? "removal" : "deprecation");
        }
        if (element instanceof TypeElement && element.getEnclosingElement() instanceof TypeElement outer) {
            noteUse(outer);
        }
    }

    /** The description of a type as a whole. */
    String describe(TypeElement type) {
        return AnnotationUse.find(type, JacksonAnnotations.CLASS_DESCRIPTION)
                .flatMap(annotation -> annotation.text("value"))
                .orElseGet(() -> reading.docs().of(type).text());
    }
}
