package dev.tenon.processor.read.type;

import com.palantir.javapoet.TypeName;
import dev.tenon.processor.source.AnnotationUse;
import dev.tenon.processor.source.Names;
import dev.tenon.processor.source.Reading;
import dev.tenon.processor.source.TypeUse;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.RecordComponentElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.util.ElementFilter;

/** Finds the properties of a record or bean, in the order of their fields, supertypes first. */
final class Slots {
    private static final Pattern ACCESSOR = Pattern.compile("(get|is|set)(.+)");

    private final Reading reading;

    /** By name in snake_case, which joins {@code url} to {@code getURL}. */
    private final Map<String, Slot> slots = new LinkedHashMap<>();

    Slots(Reading reading, TypeUse type, List<TypeUse> hierarchy) {
        this.reading = reading;

        for (RecordComponentElement component : type.element().getRecordComponents()) {
            declare(Slot.Role.COMPONENT, component, type);
        }
        for (int i = hierarchy.size() - 1; i >= 0; i--) {
            addFields(hierarchy.get(i));
        }
        boolean isRecord = type.element().getKind() == ElementKind.RECORD;
        for (TypeUse owner : hierarchy) {
            ElementFilter.methodsIn(reading.typeUses().members(owner.element())).stream()
                    .filter(method -> !method.getModifiers().contains(Modifier.STATIC))
                    .forEach(method -> addMethod(method, owner, isRecord));
        }
    }

    Collection<Slot> all() {
        return slots.values();
    }

    /** Joins a creator's parameter to its property, by Java name or else by the name that Jackson would use. */
    Slot addParameter(String javaName, VariableElement parameter, Map<Element, TypeUse> bindings) {
        Optional<String> jsonName = JacksonAnnotations.name(AnnotationUse.on(parameter));
        String name = find(javaName).isEmpty() && jsonName.flatMap(this::find).isPresent()
                ? jsonName.orElseThrow()
                : javaName;
        Slot slot = slotFor(name);
        slot.add(Slot.Role.PARAMETER, parameter, reading.typeUses().declaredBy(parameter, bindings));
        return slot;
    }

    private void addFields(TypeUse owner) {
        for (VariableElement field : ElementFilter.fieldsIn(reading.typeUses().members(owner.element()))) {
            if (!field.getModifiers().contains(Modifier.STATIC)) {
                declare(Slot.Role.FIELD, field, owner);
            }
        }
    }

    /** Names that collide in snake_case stay apart, so that the collision is reported. */
    private void declare(Slot.Role role, Element declaration, TypeUse owner) {
        String name = declaration.getSimpleName().toString();
        Slot slot = find(name).filter(found -> found.javaName().equals(name)).orElseGet(() -> {
            Slot added = new Slot(name);
            slots.put(find(name).isPresent() ? " " + name : Names.snakeCase(name), added);
            return added;
        });
        slot.add(role, declaration, reading.typeUses().declaredBy(declaration, owner.bindings()));
    }

    private void addMethod(ExecutableElement method, TypeUse owner, boolean isRecord) {
        String name = method.getSimpleName().toString();
        Matcher accessor = ACCESSOR.matcher(name);
        // JavaBeans spells the getter of xCoord as getxCoord.
        String prefix = accessor.matches()
                        && (Character.isUpperCase(accessor.group(2).charAt(0))
                                || find(accessor.group(2)).isPresent())
                ? accessor.group(1)
                : "";
        String property = prefix.isEmpty() ? name : Names.lowerCamelCase(accessor.group(2));
        boolean marked = AnnotationUse.find(method, JacksonAnnotations.PROPERTY).isPresent();
        if (method.getParameters().isEmpty() && method.getReturnType().getKind() != TypeKind.VOID) {
            boolean isComponent = find(name)
                    .filter(slot -> slot.javaName().equals(name))
                    .flatMap(slot -> slot.get(Slot.Role.COMPONENT))
                    .isPresent();
            boolean isFlag = prefix.equals("is")
                    && reading.typeUses()
                            .declaredBy(method, owner.bindings())
                            .javaType()
                            .box()
                            .equals(TypeName.BOOLEAN.box());
            if (isComponent) {
                add(name, Slot.Role.GETTER, method, owner);
            } else if (marked || (!isRecord && (prefix.equals("get") || isFlag))) {
                add(property, Slot.Role.GETTER, method, owner);
            }
        } else if (method.getParameters().size() == 1 && !isRecord && (marked || prefix.equals("set"))) {
            addSetter(slotFor(property), method, owner);
        }
    }

    /** Of several overloads, the one that takes the property's own type is the setter. */
    private void addSetter(Slot slot, ExecutableElement method, TypeUse owner) {
        TypeUse type = reading.typeUses()
                .declaredBy(method.getParameters().get(0), owner.bindings())
                .with(AnnotationUse.on(method));
        Optional<TypeName> declared = slot.get(Slot.Role.FIELD)
                .or(() -> slot.get(Slot.Role.GETTER))
                .map(each -> each.type().javaType());
        boolean betterOverload = ElementFilter.methodsIn(owner.element().getEnclosedElements()).stream()
                .filter(other -> !other.equals(method)
                        && other.getSimpleName().equals(method.getSimpleName())
                        && other.getParameters().size() == 1)
                .anyMatch(other -> declared.equals(Optional.of(reading.typeUses()
                        .declaredBy(other.getParameters().get(0), owner.bindings())
                        .javaType())));
        if (!betterOverload) {
            slot.add(Slot.Role.SETTER, method, type);
        }
    }

    private void add(String name, Slot.Role role, Element element, TypeUse owner) {
        slotFor(name).add(role, element, reading.typeUses().declaredBy(element, owner.bindings()));
    }

    private Slot slotFor(String name) {
        return find(name)
                // Words may be cut differently, as in xAPIKey and getXAPIKey.
                .or(() -> slots.values().stream()
                        .filter(slot -> slot.javaName().equalsIgnoreCase(name))
                        .findFirst())
                // The accessors of a field `isActive` are `isActive` and `setActive`.
                .or(() -> find("is_" + Names.snakeCase(name))
                        .filter(slot -> slot.get(Slot.Role.COMPONENT).isEmpty()))
                .orElseGet(() -> slots.computeIfAbsent(Names.snakeCase(name), any -> new Slot(name)));
    }

    private Optional<Slot> find(String name) {
        return Optional.ofNullable(slots.getOrDefault(" " + name, slots.get(Names.snakeCase(name))));
    }
}
