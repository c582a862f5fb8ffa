package dev.tenon.processor.read.type;

import dev.tenon.processor.source.AnnotationUse;
import dev.tenon.processor.source.TypeUse;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javax.lang.model.element.Element;

/** The declarations that make up one property of a record or bean. Their annotations all count, wherever they stand. */
final class Slot {
    /** In the order in which an error prefers to point at them. */
    enum Role {
        FIELD,
        GETTER,
        SETTER,
        PARAMETER,
        COMPONENT
    }

    record Declaration(Element element, TypeUse type) {}

    private final String javaName;
    private final Map<Role, Declaration> declarations = new EnumMap<>(Role.class);

    Slot(String javaName) {
        this.javaName = javaName;
    }

    String javaName() {
        return javaName;
    }

    /** Adds a declaration. A second in the same role is one that the first overrides, and only lends its annotations. */
    void add(Role role, Element element, TypeUse type) {
        declarations.merge(
                role,
                new Declaration(element, type),
                (first, second) -> new Declaration(first.element(), first.type().merge(second.type())));
    }

    Optional<Declaration> get(Role role) {
        return Optional.ofNullable(declarations.get(role));
    }

    Stream<Element> elements() {
        return declarations.values().stream().map(Declaration::element);
    }

    List<AnnotationUse> annotations() {
        return declarations.values().stream()
                .flatMap(each -> each.type().annotations().stream())
                .toList();
    }

    /** The type as this declaration has it, with the annotations of all. */
    TypeUse typeAs(Declaration used) {
        TypeUse type = used.type().without(any -> true);
        for (Declaration other : declarations.values()) {
            type = type.merge(other.type());
        }
        return type;
    }
}
