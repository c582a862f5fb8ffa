package dev.tenon.processor.read.type;

import dev.tenon.processor.model.ScalarKind;
import dev.tenon.processor.model.TypeTable;
import dev.tenon.processor.model.ValueType;
import dev.tenon.processor.report.Rule;
import dev.tenon.processor.report.Site;
import dev.tenon.processor.source.AnnotationUse;
import dev.tenon.processor.source.Compilation;
import dev.tenon.processor.source.Dialect;
import dev.tenon.processor.source.Reading;
import dev.tenon.processor.source.TypeUse;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;

/**
 * Reads the types that generated code in one package will touch, and collects their definitions in a {@link TypeTable}.
 * A type that cannot be read is reported and gives nothing, so that its siblings are still checked.
 *
 * <p>Each type takes one of two roads. Generated code handles what it can mirror exactly. Any other type is {@link
 * ValueType.Databound}: Jackson handles it, and it is read here once more only to describe its JSON.
 */
public final class TypeReader {
    static final String JSON_NULLABLE = "org.openapitools.jackson.nullable.JsonNullable";
    private static final Map<String, ValueType.Maybe.Kind> OPTIONALS = Map.of(
            "java.util.Optional",
            ValueType.Maybe.Kind.OPTIONAL,
            "java.util.OptionalInt",
            ValueType.Maybe.Kind.OPTIONAL_INT,
            "java.util.OptionalLong",
            ValueType.Maybe.Kind.OPTIONAL_LONG,
            "java.util.OptionalDouble",
            ValueType.Maybe.Kind.OPTIONAL_DOUBLE,
            JSON_NULLABLE,
            ValueType.Maybe.Kind.JSON_NULLABLE);
    private static final Map<String, ValueType.FreeForm> JSON_NODES = Map.of(
            "tools.jackson.databind.JsonNode", ValueType.FreeForm.ANY_NODE,
            "tools.jackson.databind.node.ObjectNode", ValueType.FreeForm.OBJECT_NODE,
            "tools.jackson.databind.node.ArrayNode", ValueType.FreeForm.ARRAY_NODE);

    private final Reading reading;
    private final Converters converters;
    private final Faults faults;
    private final Declarations declarations;
    private final PropertyReader properties;
    private final Containers containers;
    private final Map<Dialect, TypeReader> dialects = new EnumMap<>(Dialect.class);

    public TypeReader(Reading reading, Converters converters, String packageName) {
        this(reading, converters, TypeTable.empty(packageName), new Faults(reading));
    }

    private TypeReader(Reading reading, Converters converters, TypeTable table, Faults faults) {
        this.reading = reading;
        this.converters = converters;
        this.faults = faults;
        this.properties = new PropertyReader(reading, faults, this);
        this.declarations = new Declarations(reading, faults, this, table);
        this.containers = new Containers(reading, faults, this, converters);
    }

    /** Returns the reader for a framework's methods. It fills the same table, with that framework's names. */
    public TypeReader inDialect(Dialect dialect) {
        return dialect == reading.dialect()
                ? this
                : dialects.computeIfAbsent(
                        dialect, any -> new TypeReader(reading.inDialect(dialect), converters, table(), faults));
    }

    public Reading reading() {
        return reading;
    }

    Converters converters() {
        return converters;
    }

    Declarations declarations() {
        return declarations;
    }

    public PropertyReader properties() {
        return properties;
    }

    /** The table, which goes on filling as more types are read. */
    public TypeTable table() {
        return declarations.table();
    }

    /** Notes that generated code refers to this class or member. */
    public void noteUse(Element element) {
        declarations.noteUse(element);
    }

    /** Reads a class's converter methods, for the values that are met only at run time. */
    public List<ValueType.Converted> convertersIn(TypeElement type, Site fallback) {
        return converters.declaredIn(type).stream()
                .flatMap(each -> readConverted(
                        each,
                        List.of(),
                        new Position(
                                each.method().direction(),
                                each.method().name(),
                                reading.narrowest(Site.of(each.element()), fallback)))
                        .filter(any -> each.isForWholeClass())
                        .stream())
                .map(ValueType.Converted.class::cast)
                .toList();
    }

    public Optional<ValueType> read(TypeUse use, Position at) {
        ValueType.Maybe.Kind optional = OPTIONALS.get(use.className());
        if (optional != null
                && !use.isRaw()
                && converters.find(use, at.direction()).isEmpty()) {
            return readOptional(optional, use, at);
        }
        if (use.kind() == TypeKind.ARRAY
                && use.arguments().get(0).kind().isPrimitive()
                && use.arguments().get(0).isMarkedNullable()) {
            // `@Nullable byte[]` marks the bytes, which can never be null, so the array is meant.
            TypeUse item = use.arguments().get(0);
            return read(
                    use.withArguments(List.of(item.without(TypeUse::isNullable)))
                            .with(item.without(annotation -> !TypeUse.isNullable(annotation))
                                    .annotations()),
                    at);
        }
        boolean nullable = !use.kind().isPrimitive() && (at.isInput() ? use.isMarkedNullable() : !use.isNonNull());
        return readPresent(use, at)
                .map(value ->
                        nullable ? new ValueType.Maybe(ValueType.Maybe.Kind.NULLABLE, value, use.javaType()) : value);
    }

    /** How the type says that it has no value, if it can. */
    public static Optional<ValueType.Maybe.Kind> absenceOf(TypeUse use) {
        return Optional.ofNullable(OPTIONALS.get(use.className()))
                .or(() -> Optional.of(ValueType.Maybe.Kind.NULLABLE)
                        .filter(any -> use.isMarkedNullable() && !use.kind().isPrimitive()));
    }

    private Optional<ValueType> readOptional(ValueType.Maybe.Kind kind, TypeUse use, Position at) {
        if (kind == ValueType.Maybe.Kind.JSON_NULLABLE && !at.described()) {
            return faults.unsupported(at, "only a property of a class can be a JsonNullable. Use Optional.");
        }
        if (at.isInput() && kind != ValueType.Maybe.Kind.JSON_NULLABLE) {
            // Jakarta Validation looks inside the primitive optionals, but takes a @NotNull before an Optional for the
            // Optional itself.
            ConstraintReader.refuseNotNull(
                    kind == ValueType.Maybe.Kind.OPTIONAL ? use.arguments().get(0) : use, use, at, faults);
        }
        TypeUse content = contentOf(kind, use).with(use.annotations()).without(TypeUse::isNullable);
        if (OPTIONALS.containsKey(content.className())) {
            return faults.unsupported(at, use + " has two kinds of absence, and JSON has one. Use a single Optional.");
        }
        return readPresent(content, at).map(value -> new ValueType.Maybe(kind, value, use.javaType()));
    }

    private TypeUse contentOf(ValueType.Maybe.Kind kind, TypeUse optional) {
        if (!optional.arguments().isEmpty()) {
            return optional.arguments().get(0);
        }
        TypeKind primitive = switch (kind) {
            case OPTIONAL_INT -> TypeKind.INT;
            case OPTIONAL_LONG -> TypeKind.LONG;
            default -> TypeKind.DOUBLE;
        };
        return new TypeUse(
                reading.compilation().types().getPrimitiveType(primitive), List.of(), List.of(), false, true);
    }

    /** Reads a type without asking whether it may be null. */
    Optional<ValueType> readPresent(TypeUse use, Position at) {
        Optional<TypeUse> unresolved = use.unresolvedPart();
        if (unresolved.isPresent()) {
            faults.add(
                    Rule.UNRESOLVED_TYPE,
                    at,
                    unresolved.get()
                            + " was not found, and no processor generated it. Check the import and the class path.");
            return Optional.empty();
        }
        Optional<Converters.Declared> converter = converters.find(use, at.direction());
        if (converter.isPresent()) {
            return readConverted(
                    converter.get(),
                    use.annotations().stream()
                            .filter(ConstraintReader::isConstraint)
                            .toList(),
                    at);
        }
        if (!at.described() && needsJackson(use, at)) {
            return declarations.isNameable(use, at)
                    ? readPresent(use, at.describing()).map(shape -> declarations.databound(use, shape, at))
                    : Optional.empty();
        }
        int faultsBefore = faults.count();
        Optional<ValueType> bare = readBare(use, at);
        if (at.isInput() && faults.count() == faultsBefore && bare.equals(Optional.of(ValueType.FreeForm.PLAIN))) {
            declarations.refuseHeldConstraints(use, at);
        }
        return constrain(bare, use, at);
    }

    /** Adds an input's constraints to a type that has been read. */
    Optional<ValueType> constrain(Optional<ValueType> bare, TypeUse use, Position at) {
        return at.isInput()
                ? bare.map(type -> new ConstraintReader(faults, properties, use, type, at).constrain())
                : bare;
    }

    /** Constraints on a converted value apply to the form that it travels in. */
    private Optional<ValueType> readConverted(
            Converters.Declared converter, List<AnnotationUse> constraints, Position at) {
        if (!at.described()
                && !(declarations.canUse(converter.element())
                        && declarations.canUse(Compilation.typeOf(converter.element())))) {
            faults.add(
                    Rule.INACCESSIBLE,
                    at,
                    "the converter " + converter.method().name()
                            + " lies in another package. Make it and its class public.");
            return Optional.empty();
        }
        declarations.noteUse(converter.element());
        return readPresent(converter.json().with(constraints), at)
                .map(json -> at.described() ? json : new ValueType.Converted(json, converter.method()));
    }

    boolean needsJackson(TypeUse use, Position at) {
        if (use.kind() != TypeKind.DECLARED || converters.isMappedByJackson(use)) {
            return use.kind() == TypeKind.DECLARED;
        }
        if (use.is(Object.class)
                || ScalarKind.of(use.javaType()).isPresent()
                || JSON_NODES.containsKey(use.className())) {
            return false;
        }
        Compilation compilation = reading.compilation();

        if (containers.isContainer(use, at)) {
            return containers.needsJackson(use, at);
        }
        return OPTIONALS.containsKey(use.className())
                || LibraryTypes.shapeOf(use, at.direction(), compilation).isPresent()
                || LibraryTypes.hasModule(use, compilation)
                || (LibraryTypes.refusal(use, compilation).isEmpty() && declarations.needsJackson(use, at));
    }

    private Optional<ValueType> readBare(TypeUse use, Position at) {
        if (at.isInput() && use.kind() == TypeKind.DECLARED && converters.isMappedByJackson(use)) {
            return new ShapeReader(reading, faults, this, declarations)
                    .validated(declarations.bean(use), ValueType.FreeForm.PLAIN, at);
        }
        if (at.isInput() && use.is(AtomicReference.class) && !use.isRaw()) {
            return read(use.arguments().get(0), at).map(ValueType::present);
        }
        if (converters.isMappedByJackson(use)
                || use.is(Object.class)
                || use.kind() == TypeKind.WILDCARD
                || use.kind() == TypeKind.TYPEVAR) {
            return Optional.of(ValueType.FreeForm.PLAIN);
        }
        Optional<ScalarKind> scalar = ScalarKind.of(use.javaType());
        if (scalar.isPresent()) {
            return Formats.read(scalar.get(), use, at, faults);
        }
        if (JSON_NODES.containsKey(use.className())) {
            return Optional.of(JSON_NODES.get(use.className()));
        }
        if (containers.isContainer(use, at)) {
            return containers.read(use, at);
        }
        if (use.kind() != TypeKind.DECLARED) {
            return faults.unsupported(at, "the type " + use + " has no values. Name another.");
        }
        Optional<ValueType> known = LibraryTypes.shapeOf(use, at.direction(), reading.compilation())
                .or(() -> Optional.<ValueType>of(ValueType.FreeForm.PLAIN)
                        .filter(any -> LibraryTypes.hasModule(use, reading.compilation())
                                || OPTIONALS.containsKey(use.className())));
        if (known.isPresent()) {
            return known;
        }
        Optional<String> refusal = LibraryTypes.refusal(use, reading.compilation());
        return refusal.isPresent() ? faults.unsupported(at, refusal.get()) : declarations.read(use, at);
    }
}
