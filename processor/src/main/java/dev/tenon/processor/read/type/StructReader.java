package dev.tenon.processor.read.type;

import dev.tenon.processor.model.Argument;
import dev.tenon.processor.model.Definition;
import dev.tenon.processor.model.Property;
import dev.tenon.processor.model.Tag;
import dev.tenon.processor.model.ValueType;
import dev.tenon.processor.report.Rule;
import dev.tenon.processor.report.Site;
import dev.tenon.processor.source.AnnotationUse;
import dev.tenon.processor.source.Reading;
import dev.tenon.processor.source.TypeUse;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeVariable;
import org.jspecify.annotations.Nullable;

/** Reads one record or bean in one direction. */
final class StructReader {
    /** Stands in for a type that cannot be read, or is still being read. */
    static final Definition EMPTY = new Definition.Written("", null, List.of());

    private final Reading reading;
    private final Faults faults;
    private final PropertyReader properties;
    private final Declarations declarations;
    private final ValueType.Reference reference;
    private final TypeUse use;
    private final TypeElement type;
    private final Position at;
    private final List<TypeUse> hierarchy;
    private final List<AnnotationUse> classAnnotations;
    private final Exposure exposure;
    private final Set<String> propertyNames = new HashSet<>();
    private int reachableMembers;

    StructReader(
            Reading reading,
            Faults faults,
            PropertyReader properties,
            Declarations declarations,
            ValueType.Reference reference,
            TypeUse use,
            Position at) {
        this.reading = reading;
        this.faults = faults;
        this.properties = properties;
        this.declarations = declarations;
        this.reference = reference;
        this.use = use;
        this.type = use.element();
        this.at = at;
        this.hierarchy = reading.typeUses().hierarchy(use);
        this.classAnnotations = hierarchy.stream()
                .filter(supertype -> supertype.kind() == TypeKind.DECLARED)
                .flatMap(supertype -> AnnotationUse.on(supertype.element()).stream())
                .toList();
        this.exposure = new Exposure(declarations, classAnnotations, at);
    }

    Definition read(@Nullable Tag tag) {
        if (!StructChecks.check(use, hierarchy, classAnnotations, at, faults)) {
            return EMPTY;
        }
        if (type.getKind() == ElementKind.RECORD) {
            reading.checkParamTags(
                    type,
                    type.getRecordComponents().stream()
                            .map(each -> each.getSimpleName().toString())
                            .toList());
        }
        Slots slots = new Slots(reading, use, hierarchy);
        Optional<? extends Definition.Struct> struct =
                at.isInput() ? readBuilt(slots, tag) : Optional.of(readWritten(slots, tag));
        if (struct.isPresent()
                && reachableMembers == 0
                && type.getKind() != ElementKind.RECORD
                && !isMarkerSubtype(slots, hierarchy)) {
            faults.add(
                    Rule.UNSUPPORTED_TYPE,
                    at,
                    use + " has no " + (at.isInput() ? "public setters, constructor parameters" : "public getters")
                            + " or public fields. Add them, or use a record.");
        }
        struct.ifPresent(each -> properties.checkDistinct(each.properties()));
        if (at.isInput() && struct.isPresent()) {
            exposure.refuseStrayConstraints(slots, hierarchy, faults);
        }
        return struct.map(Definition.class::cast).orElse(EMPTY);
    }

    /** A subtype without fields says all it has to say with its discriminator. */
    private static boolean isMarkerSubtype(Slots slots, List<TypeUse> hierarchy) {
        return slots.all().isEmpty()
                && hierarchy.stream().anyMatch(supertype -> UnionReader.isUnion(supertype.element()));
    }

    private Definition.Written readWritten(Slots slots, @Nullable Tag tag) {
        List<Definition.Accessor> getters = new ArrayList<>();
        for (Slot slot : slots.all()) {
            accessor(slot, Slot.Role.GETTER).ifPresent(getters::add);
        }
        return new Definition.Written(declarations.describe(type), unlessDeclared(tag), getters);
    }

    private Optional<Definition.Built> readBuilt(Slots slots, @Nullable Tag tag) {
        Creators creators = new Creators(reading, faults, declarations);
        boolean hasSetters = slots.all().stream()
                .anyMatch(slot -> exposure.reach(slot, Slot.Role.SETTER).isPresent());
        return creators.choose(type, hasSetters, at)
                .flatMap(creator ->
                        creators.parameterNames(creator, at).map(names -> readBuilt(slots, tag, creator, names)));
    }

    private Definition.Built readBuilt(Slots slots, @Nullable Tag tag, ExecutableElement creator, List<String> names) {
        noteCall(creator);
        List<Argument> arguments = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            reachableMembers++;
            Slot slot = slots.addParameter(names.get(i), creator.getParameters().get(i), bindingsOf(creator));
            Slot.Declaration parameter = slot.get(Slot.Role.PARAMETER).orElseThrow();
            if (exposure.isIgnored(slot)) {
                arguments.add(new Argument.Ignored(parameter.type().javaType()));
            } else {
                property(slot, parameter, reading.docs().of(creator).parameter(names.get(i)))
                        .ifPresent(property -> arguments.add(new Argument.Given(property)));
            }
        }
        List<Definition.Accessor> setters = new ArrayList<>();
        for (Slot slot : slots.all()) {
            if (slot.get(Slot.Role.PARAMETER).isEmpty() && type.getKind() != ElementKind.RECORD) {
                accessor(slot, Slot.Role.SETTER).ifPresent(setters::add);
            }
        }
        String factory = creator.getKind() == ElementKind.METHOD
                ? creator.getSimpleName().toString()
                : null;
        return new Definition.Built(
                declarations.describe(type),
                unlessDeclared(tag),
                factory,
                arguments,
                setters,
                JacksonAnnotations.ignoresUnknown(classAnnotations));
    }

    /** A generic factory's own type variables are those that it returns the type with. */
    private Map<Element, TypeUse> bindingsOf(ExecutableElement creator) {
        Map<Element, TypeUse> bindings = new HashMap<>(use.bindings());
        List<TypeUse> returned =
                reading.typeUses().declaredBy(creator, Map.of()).arguments();
        for (int i = 0; i < Math.min(returned.size(), use.arguments().size()); i++) {
            if (returned.get(i).kind() == TypeKind.TYPEVAR) {
                bindings.put(
                        ((TypeVariable) returned.get(i).mirror()).asElement(),
                        use.arguments().get(i));
            }
        }
        return bindings;
    }

    private Optional<Definition.Accessor> accessor(Slot slot, Slot.Role role) {
        if (exposure.isIgnored(slot)) {
            return Optional.empty();
        }
        Optional<Slot.Declaration> reached = exposure.reach(slot, role);
        if (reached.isEmpty()) {
            // Jackson would reach a marked private member by reflection.
            slot.get(role)
                    .or(() -> slot.get(Slot.Role.FIELD))
                    .filter(hidden -> AnnotationUse.find(slot.annotations(), JacksonAnnotations.PROPERTY)
                            .isPresent())
                    .ifPresent(hidden -> faults.add(
                            Rule.INACCESSIBLE,
                            at,
                            Site.of(hidden.element()),
                            slot.javaName() + " has a @JsonProperty but generated code cannot reach it. Add a public "
                                    + (at.isInput() ? "setter." : "getter.")));
            return Optional.empty();
        }
        Element member = reached.get().element();
        reachableMembers++;
        noteCall(member);
        return property(slot, reached.get(), "")
                .map(property -> new Definition.Accessor(
                        property,
                        member.getSimpleName().toString(),
                        member.getKind().isField()));
    }

    private Optional<Property> property(Slot slot, Slot.Declaration used, String creatorDoc) {
        String description = Stream.concat(
                        Stream.of(reading.docs().of(type).parameter(slot.javaName()), creatorDoc),
                        slot.elements()
                                .filter(each -> each.getKind().isField() || each.getKind() == ElementKind.METHOD)
                                .map(each -> reading.docs().of(each).text()))
                .filter(text -> !text.isEmpty())
                .findFirst()
                .orElse("");
        Site site = reading.narrowest(Site.of(slot.elements().findFirst().orElseThrow()), at.site());
        TypeUse declared = slot.typeAs(used);
        propertyNames.add(PropertyReader.nameOf(slot.javaName(), declared));
        return properties.read(slot.javaName(), declared, description, at.at(site));
    }

    /** A class with a property of the discriminator's name fills that in itself. */
    private @Nullable Tag unlessDeclared(@Nullable Tag tag) {
        return tag != null && propertyNames.contains(tag.discriminator()) ? null : tag;
    }

    private void noteCall(Element member) {
        declarations.noteUse(member);
        if (member instanceof ExecutableElement method
                && !method.getThrownTypes().isEmpty()) {
            declarations.table().throwing().add(reference);
        }
    }
}
