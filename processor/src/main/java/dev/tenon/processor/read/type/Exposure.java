package dev.tenon.processor.read.type;

import dev.tenon.processor.source.AnnotationUse;
import dev.tenon.processor.source.Names;
import dev.tenon.processor.source.TypeUse;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;

/** Decides which members of a record or bean a client sees. It follows Jackson, so that what Jackson hides stays hidden. */
record Exposure(Declarations declarations, List<AnnotationUse> classAnnotations, Position at) {
    /** The method in this role, or else the field, if it is part of the type's outward face. */
    Optional<Slot.Declaration> reach(Slot slot, Slot.Role role) {
        return slot.get(role)
                .filter(method -> isExposed(method.element()))
                .or(() -> slot.get(Slot.Role.FIELD)
                        .filter(field -> isExposed(field.element())
                                && !(role == Slot.Role.SETTER
                                        && field.element().getModifiers().contains(Modifier.FINAL))));
    }

    private boolean isExposed(Element member) {
        Set<Modifier> modifiers = member.getModifiers();
        return declarations.canUse(member)
                && ((modifiers.contains(Modifier.PUBLIC) && !modifiers.contains(Modifier.TRANSIENT))
                        || AnnotationUse.find(member, JacksonAnnotations.PROPERTY)
                                .isPresent());
    }

    boolean isIgnored(Slot slot) {
        List<String> names = JacksonAnnotations.ignoredNames(classAnnotations);
        // Jackson's way to a password that goes in but never out: an ignored getter and a marked setter.
        boolean writeOnly = at.isInput()
                && slot.get(Slot.Role.SETTER)
                        .map(setter -> setter.type().annotations())
                        .filter(marks -> AnnotationUse.find(marks, JacksonAnnotations.PROPERTY)
                                        .isPresent()
                                && !JacksonAnnotations.ignores(marks))
                        .isPresent();
        return (JacksonAnnotations.ignores(slot.annotations()) && !writeOnly)
                || names.contains(slot.javaName())
                || names.contains(JacksonAnnotations.name(slot.annotations()).orElse(Names.snakeCase(slot.javaName())));
    }

    /** A constraint on a computed getter, or on a field that no accessor matches, would never be checked. */
    void refuseStrayConstraints(Slots slots, List<TypeUse> hierarchy, Faults faults) {
        Set<String> accountedFor = slots.all().stream()
                .filter(slot -> (isIgnored(slot) && slot.get(Slot.Role.FIELD).isPresent())
                        || reach(slot, Slot.Role.SETTER).isPresent()
                        || slot.get(Slot.Role.PARAMETER).isPresent()
                        || (slot.get(Slot.Role.FIELD).isPresent()
                                && slot.get(Slot.Role.GETTER).isPresent()))
                .flatMap(Slot::elements)
                .map(element -> element.getSimpleName().toString())
                .collect(Collectors.toSet());
        hierarchy.stream()
                .<Element>flatMap(supertype -> supertype.element().getEnclosedElements().stream())
                .filter(member -> !member.getModifiers().contains(Modifier.STATIC)
                        && !accountedFor.contains(member.getSimpleName().toString()))
                .forEach(member -> ConstraintReader.refuseStray(member, at, faults));
    }
}
