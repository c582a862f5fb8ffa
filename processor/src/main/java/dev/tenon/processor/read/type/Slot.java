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

    record Declaration(Element element, TypeUse type) {
        Declaration over(Declaration hidden) {
            return new Declaration(element, type.merge(hidden.type));
        }
    }

    private final String javaName;
    private final Map<Role, Declaration> declarations = new EnumMap<>(Role.class);

    Slot(String javaName) {
        this.javaName = javaName;
    }

    String javaName() {
        return javaName;
    }

    /** Adds a declaration. One that is overridden or hidden only lends its annotations. Fields come supertypes first. */
    void add(Role role, Element element, TypeUse type) {
        declarations.merge(
                role,
                new Declaration(element, type),
                (earlier, later) -> role == Role.FIELD ? later.over(earlier) : earlier.over(later));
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
        // A bean's getter and setter may differ, and then the one in use counts. A record's are copies of its field's.
        TypeUse type = used.type().without(any -> declarations.containsKey(Role.COMPONENT));
        for (Declaration other : declarations.values()) {
            type = type.merge(other.type());
        }
        return type;
    }
}
