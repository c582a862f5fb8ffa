package dev.tenon.processor.read.type;

import dev.tenon.processor.model.Direction;
import dev.tenon.processor.model.Tag;
import dev.tenon.processor.model.TypeDefinition;
import dev.tenon.processor.model.TypeTable;
import dev.tenon.processor.model.ValueType;
import dev.tenon.processor.read.bean.Bean;
import dev.tenon.processor.read.bean.BeanMember;
import dev.tenon.processor.read.bean.Creator;
import dev.tenon.processor.read.bean.JacksonAnnotations;
import dev.tenon.processor.read.bean.Subtypes;
import dev.tenon.processor.report.Rule;
import dev.tenon.processor.source.AnnotationUse;
import dev.tenon.processor.source.Compilation;
import dev.tenon.processor.source.Reading;
import dev.tenon.processor.source.TypeUse;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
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
    private final TypeReader types;
    private final TypeTable table;
    private final Mirroring mirroring;
    private final Deque<TypeUse> open = new ArrayDeque<>();
    private final Map<String, Bean> beans = new HashMap<>();
    private final Map<String, Boolean> mirrored = new HashMap<>();

    Declarations(Reading reading, Faults faults, TypeReader types, TypeTable table) {
        this.reading = reading;
        this.faults = faults;
        this.types = types;
        this.table = table;
        this.mirroring = new Mirroring(reading, this);
    }

    TypeTable table() {
        return table;
    }

    Bean bean(TypeUse use) {
        return beans.computeIfAbsent(use.identity(), any -> new Bean(reading, use));
    }

    boolean needsJackson(TypeUse use, Position at) {
        return !mirrored.computeIfAbsent(
                at.direction() + use.identity(), any -> mirroring.mirrors(bean(use), at.direction()));
    }

    /** Whether a subclass in source has one of these annotations where it changes how the class is written. */
    boolean isReshapedBy(Bean bean, String... annotations) {
        return mirroring
                .reshapingsOf(bean)
                .anyMatch(each -> List.of(annotations).contains(each.simpleName()));
    }

    /** Whether the server has a converter for the type, or leaves it to its own mapper. */
    boolean hasOwnRoad(TypeUse use, Direction direction) {
        return types.converters().find(use, direction).isPresent()
                || types.converters().isMappedByJackson(use);
    }

    Optional<ValueType> read(TypeUse use, Position at) {
        Bean bean = at.described() && at.isInput() ? bean(use).asHeldBy(JacksonAnnotations.on(use)) : bean(use);
        if (!isComplete(bean, at) || !(at.described() || isNameable(use, at))) {
            return Optional.empty();
        }
        if (growsWithoutEnd(use)) {
            return at.described()
                    ? Optional.of(ValueType.FreeForm.PLAIN)
                    : faults.unsupported(
                            at,
                            use.element().getSimpleName()
                                    + " holds itself with ever larger type arguments, so its schema has no end. Keep the arguments the same.");
        }
        if (use.element().getKind() == ElementKind.ENUM) {
            return new EnumReader(reading, faults, this, bean, at).read(!needsJackson(use, at));
        }
        if (at.described()) {
            return new ShapeReader(reading, faults, types, this).read(bean, at);
        }
        if (Subtypes.areDeclaredBy(use.element()) && bean.isAbstract()) {
            return Optional.of(define(
                    use, "", at, any -> new UnionReader(reading, faults, this).read(bean, at, this::defineVariant)));
        }
        Tag tag = ownTag(bean, at);
        return Optional.of(defineStruct(bean, tag, at));
    }

    Optional<HeldConstraints.Held> heldConstraint(TypeUse use) {
        return HeldConstraints.in(use, reading, this);
    }

    /** Returns whether a validator is to check what a member of unknown JSON holds, and reports it if none can. */
    boolean canCascade(TypeUse member, Position at) {
        Optional<HeldConstraints.Held> held = heldConstraint(member);
        if (held.isPresent() && !held.get().cascaded()) {
            faults.add(
                    Rule.BAD_CONSTRAINT,
                    at,
                    "Jackson reads this value in a way of its own, so only a Jakarta validator can check " + held.get()
                            + ". Put @Valid on each property that leads there, or check it in a constructor and throw IllegalArgumentException.");
            return false;
        }
        return held.isPresent()
                && ConstraintReader.canLeaveToValidator(
                        held.get().constraint(),
                        "on " + held.get().place() + ", within a value that Jackson reads in a way of its own",
                        reading,
                        at,
                        faults);
    }

    /** Reports a constraint within a value of unknown JSON that no validator is shown. */
    void refuseHeldConstraints(TypeUse use, Position at) {
        heldConstraint(use)
                .ifPresent(
                        held -> faults.add(
                                Rule.BAD_CONSTRAINT,
                                at,
                                "Jackson reads " + use + " in a way of its own, so nothing would check " + held
                                        + ". Check it in a constructor and throw IllegalArgumentException, or read the type with a @FromJson method."));
    }

    private @Nullable Tag ownTag(Bean bean, Position at) {
        if (!bean.jackson().has("JsonTypeInfo")) {
            return null;
        }
        Subtypes subtypes = new Subtypes(bean);
        // An input does without a tag whose name hosts would reject, such as Jackson's default.
        return at.isInput() && !PropertyReader.isPortableName(subtypes.discriminator())
                ? null
                : new Tag(
                        subtypes.discriminator(),
                        subtypes.tagOf(bean.element()),
                        !bean.isRecord() && !bean.element().getModifiers().contains(Modifier.FINAL),
                        at.site());
    }

    /** A variant is defined without a tag, since its union reads and writes that. */
    private Optional<ValueType.Reference> defineVariant(TypeUse use, Position at) {
        return isComplete(bean(use), at) && isNameable(use, at)
                ? Optional.of(defineStruct(bean(use), null, at))
                : Optional.empty();
    }

    private ValueType.Reference defineStruct(Bean bean, @Nullable Tag tag, Position at) {
        return define(
                bean.use(),
                tag == null ? "" : " tagged",
                at,
                reference ->
                        new StructReader(reading, faults, types.properties(), this, bean, at).read(reference, tag));
    }

    /**
     * Reads a definition, unless the table has it.
     *
     * @param variation tells apart the definitions of one type
     */
    ValueType.Reference define(
            TypeUse use, String variation, Position at, Function<ValueType.Reference, TypeDefinition> reader) {
        ValueType.Reference reference = new ValueType.Reference(
                use.identity() + variation + " " + reading.dialect(), at.direction(), use.javaType(), at.described());
        // The placeholder ends the recursion when the type holds itself.
        if (table.definitions().putIfAbsent(reference, TypeDefinition.Described.of("", List.of())) == null) {
            open.push(use);
            TypeDefinition definition = reader.apply(reference);
            open.pop();
            table.definitions().put(reference, definition);
        }
        return reference;
    }

    /** Hands a type to Jackson. One whose shape has been handed over with a validator keeps that. */
    ValueType databound(TypeUse use, ValueType shape, Position at) {
        if (shape instanceof ValueType.Databound validated
                && validated.javaType().equals(use.javaType())) {
            return shape;
        }
        JacksonVersions.check(bean(use), reading.compilation(), at, faults);
        return register(new ValueType.Databound(at.direction(), use.javaType(), shape, null));
    }

    ValueType register(ValueType.Databound type) {
        table.databound().add(type);
        return type;
    }

    /** Tells Jackson the names of a creator's parameters, which a class file has only when compiled with {@code -parameters}. */
    void register(Creator creator) {
        TypeElement owner = Compilation.typeOf(creator.element());
        if (!creator.parameters().isEmpty() && owner.getKind() != ElementKind.RECORD) {
            String signature = reading.compilation().signature(creator.element());
            String name = creator.element().getKind() == ElementKind.CONSTRUCTOR
                    ? "<init>"
                    : creator.element().getSimpleName().toString();
            table.constructors()
                    .put(
                            reading.compilation().elements().getBinaryName(owner) + "." + name
                                    + signature.substring(signature.indexOf('(')),
                            creator.parameters().stream()
                                    .map(BeanMember::property)
                                    .toList());
        }
    }

    private boolean isComplete(Bean bean, Position at) {
        Optional<TypeUse> missing = bean.hierarchy().stream()
                .filter(supertype -> supertype.kind() == TypeKind.ERROR)
                .findFirst();
        missing.ifPresent(supertype -> faults.add(
                Rule.UNRESOLVED_TYPE,
                at,
                supertype + ", which " + bean.use() + " extends, was not found. Check the import and the class path."));
        return missing.isEmpty();
    }

    private boolean growsWithoutEnd(TypeUse use) {
        return open.stream()
                        .filter(outer -> outer.className().equals(use.className()) && outer.size() < use.size())
                        .count()
                >= MAX_GROWTH;
    }

    /** Generated code names an inner class of a generic class as a raw type. */
    static boolean isRawOrInner(TypeUse use) {
        return use.isRaw()
                || (use.mirror() instanceof DeclaredType declared
                        && declared.getEnclosingType() instanceof DeclaredType owner
                        && owner.getKind() == TypeKind.DECLARED
                        && !owner.getTypeArguments().isEmpty());
    }

    /** Whether generated code can name the type, with all its arguments. */
    boolean canName(TypeUse use) {
        return use.kind() != TypeKind.TYPEVAR
                && (use.kind() != TypeKind.DECLARED || canUse(use.element()))
                && use.arguments().stream().allMatch(this::canName);
    }

    /** The same, but reports a class that is out of sight, and notes the use. */
    boolean isNameable(TypeUse use, Position at) {
        if (use.kind() == TypeKind.DECLARED) {
            if (!canUse(use.element())) {
                boolean samePackage =
                        reading.compilation().packageOf(use.element()).equals(table.packageName());
                faults.add(
                        Rule.INACCESSIBLE,
                        at,
                        use.element().getSimpleName() + " is not visible to the generated code in "
                                + (table.packageName().isEmpty() ? "the unnamed package" : table.packageName())
                                + ". Make it, and any class around it, "
                                + (samePackage ? "package-private or public." : "public."));
                return false;
            }
            noteUse(use.element());
            if (isRawOrInner(use)) {
                table.warnings().addAll(List.of("rawtypes", "unchecked"));
            }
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
        return JacksonAnnotations.on(type)
                .text("JsonClassDescription", "value")
                .orElseGet(() -> reading.docs().of(type).text());
    }
}
