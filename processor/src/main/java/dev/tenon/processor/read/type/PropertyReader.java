package dev.tenon.processor.read.type;

import com.palantir.javapoet.ClassName;
import dev.tenon.McpParam;
import dev.tenon.McpTitle;
import dev.tenon.processor.model.Direction;
import dev.tenon.processor.model.Property;
import dev.tenon.processor.model.ScalarKind;
import dev.tenon.processor.model.ValueType;
import dev.tenon.processor.read.bean.Bean;
import dev.tenon.processor.read.bean.BeanMember;
import dev.tenon.processor.read.bean.BeanProperties;
import dev.tenon.processor.read.bean.BeanProperty;
import dev.tenon.processor.read.bean.JacksonAnnotations;
import dev.tenon.processor.report.Rule;
import dev.tenon.processor.report.Site;
import dev.tenon.processor.source.AnnotationUse;
import dev.tenon.processor.source.ForeignParams;
import dev.tenon.processor.source.Reading;
import dev.tenon.processor.source.TypeUse;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;

/** Reads what parameters, record components and bean properties have in common: name, description, default and type. */
public final class PropertyReader {
    private static final Pattern PORTABLE_NAME = Pattern.compile("[A-Za-z0-9_.-]{1,64}");

    private final Reading reading;
    private final Faults faults;
    private final TypeReader types;
    /** Whether the property being read has met a constraint that it leaves to a validator. */
    private boolean needsValidator;

    PropertyReader(Reading reading, Faults faults, TypeReader types) {
        this.reading = reading;
        this.faults = faults;
        this.types = types;
    }

    /** Whether every host accepts this as the name of an input. */
    static boolean isPortableName(String name) {
        return PORTABLE_NAME.matcher(name).matches();
    }

    static String titleOf(List<AnnotationUse> annotations) {
        return AnnotationUse.find(annotations, McpTitle.class.getName())
                .flatMap(title -> title.text("value"))
                .orElse("");
    }

    /** A parameter's name on the wire. */
    public String nameOf(String javaName, TypeUse use) {
        return BeanMember.givenName(use, Direction.INPUT).orElseGet(() -> reading.spell(javaName));
    }

    /**
     * Reads a method's parameter.
     *
     * @param owner the position of the method, pointing at the parameter
     */
    public Optional<Property> readParameter(String javaName, TypeUse use, String javadoc, Position owner) {
        String name = nameOf(javaName, use);
        Position at = owner.step("." + name);
        if (!isPortableName(name)) {
            faults.add(
                    Rule.BAD_NAME,
                    at,
                    use.annotation(McpParam.class.getName())
                            .map(each -> each.site("name"))
                            .orElse(at.site()),
                    "hosts reject this name. Use up to 64 ASCII letters, digits and _, or set @McpParam(name = ...).");
        }
        boolean defaulted = use.annotation(McpParam.class.getName())
                .filter(param -> param.values().containsKey("defaultValue"))
                .isPresent();
        if (use.kind().isPrimitive() && ForeignParams.isDeclaredOptional(use) && !defaulted) {
            faults.add(
                    Rule.UNSUPPORTED_TYPE,
                    at,
                    "this " + use + " is optional, but has no value when it is left out. Use "
                            + ((ClassName) use.javaType().box()).simpleName()
                            + ", or add @McpParam(defaultValue = ...).");
        } else if (use.kind().isPrimitive() && use.isMarkedNullable()) {
            faults.add(
                    Rule.UNSUPPORTED_TYPE,
                    at,
                    "a primitive " + use + " cannot be @Nullable. Use "
                            + ((ClassName) use.javaType().box()).simpleName() + ".");
        }
        JacksonAnnotations.on(use).affecting(Direction.INPUT).all().stream()
                .filter(annotation -> annotation.simpleName().equals("JsonAlias")
                        || !Mirroring.isMirrored(annotation, use, Direction.INPUT))
                .forEach(
                        annotation -> faults.add(
                                Rule.UNSUPPORTED_ANNOTATION,
                                at,
                                annotation.site(),
                                "this @" + annotation.simpleName()
                                        + " works only on a property of a class. Remove it, or take a record with this component."));
        boolean optional =
                !ForeignParams.isRequired(use).orElse(true) && !use.kind().isPrimitive() && !isDemanded(use);
        return read(name, javaName, use, javadoc, owner).map(each -> optional ? each.optional() : each);
    }

    /** Reads a property of a record or bean. */
    Optional<Property> read(Bean bean, BeanProperty property, Position owner) {
        String javaName = property.used().property();
        Element creator = property.used().element().getEnclosingElement();
        String javadoc = Stream.concat(
                        Stream.of(bean.element(), creator)
                                .filter(each -> bean.element().equals(each) || each instanceof ExecutableElement)
                                .map(each -> reading.docs().of(each).parameter(javaName)),
                        property.declarations()
                                .filter(each -> each.role() != BeanMember.Role.PARAMETER)
                                .map(each -> reading.docs().of(each.element()).text()))
                .filter(text -> !text.isEmpty())
                .findFirst()
                .orElse("");
        Site site = reading.narrowest(
                Site.of(property.declarations().findFirst().orElseThrow().element()), owner.site());
        TypeUse type = ForeignParams.ofProperty(
                owner.isInput() ? asGiven(property, bean) : asWritten(property),
                property.used().role() == BeanMember.Role.PARAMETER,
                site,
                reading);
        boolean optional = owner.isInput() && isOptional(property, type, bean);
        boolean dispensable = optional
                && (owner.described() || property.used().role() != BeanMember.Role.PARAMETER)
                && !reading.compilation().isInSource(property.used().element());
        return read(property.name(), javaName, type, javadoc, owner.at(site).dispensable(dispensable))
                .map(each -> owner.isInput() ? withWrittenName(each, property, bean) : each)
                .map(each -> optional ? each.optional() : each);
    }

    /** Lets a result be sent back, where a constructor or builder takes {@code isActive} and a getter gives {@code active}. */
    private static Property withWrittenName(Property read, BeanProperty property, Bean bean) {
        return !property.used().property().startsWith("is")
                ? read
                : BeanProperties.written(bean).stream()
                        .filter(property::isFlagOf)
                        .findFirst()
                        .map(written -> read.withAlias(written.name()))
                        .orElse(read);
    }

    /** A generator may mark a field nullable, since it starts empty, and its getter {@code @NotNull}. The constraint wins. */
    private static TypeUse asGiven(BeanProperty property, Bean bean) {
        TypeUse type = property.type();
        boolean required = !bean.isRecord()
                && type.annotations().stream()
                        .anyMatch(each -> ConstraintReader.isConstraint(each)
                                && each.simpleName().equals("NotNull"));
        return type.without(annotation -> required && TypeUse.isNullable(annotation));
    }

    /** On a property that is null until it is set, only JSpecify's mark is a promise. Others say what a valid object has. */
    private static TypeUse asWritten(BeanProperty property) {
        return property.type()
                .without(annotation -> property.isMutable()
                        && TypeUse.promisesNonNull(annotation)
                        && !annotation.name().startsWith("org.jspecify."));
    }

    /** Outside {@code @NullMarked} a bean's property need not be given, unless an annotation says so. */
    private static boolean isOptional(BeanProperty property, TypeUse type, Bean bean) {
        Optional<Boolean> required = type.annotations().stream()
                .filter(each -> each.simpleName().equals("JsonProperty"))
                .flatMap(each -> each.value("required", Boolean.class).stream())
                .findFirst()
                .or(() -> ForeignParams.isRequired(type));
        boolean demanded = required.orElse(false) || isDemanded(type);
        boolean hasInitialValue = property.used().role() != BeanMember.Role.PARAMETER;
        if (demanded || (type.kind().isPrimitive() && !hasInitialValue)) {
            return false;
        }
        return required.isPresent() || property.isFinalField() || (!bean.isRecord() && !type.nullMarked());
    }

    /** Whether an annotation such as {@code @NotNull} would refuse the value's absence. */
    private static boolean isDemanded(TypeUse type) {
        return type.annotations().stream()
                .anyMatch(each -> TypeUse.promisesNonNull(each)
                        && !each.simpleName().equals("Nonnull")
                        && ConstraintReader.appliesByDefault(each));
    }

    /** Leaves a constraint of the property being read to a validator, or reports that there is none. */
    void leaveToValidator(AnnotationUse constraint, String detail, Position at) {
        needsValidator |= ConstraintReader.canLeaveToValidator(constraint, detail, reading, at, faults);
    }

    /** Reads a type where no validator looks, and reports the constraints that need one. */
    Optional<ValueType> readWithoutValidator(TypeUse use, String place, Position at) {
        boolean outer = needsValidator;
        needsValidator = false;
        Optional<ValueType> type = types.read(use, at);
        if (needsValidator) {
            faults.add(
                    Rule.BAD_CONSTRAINT,
                    at,
                    "a Jakarta validator cannot check the constraints of " + place
                            + ". Check them in code and throw IllegalArgumentException.");
        }
        needsValidator = outer;
        return type;
    }

    private Optional<Property> read(String name, String javaName, TypeUse use, String javadoc, Position owner) {
        Optional<AnnotationUse> param = use.annotation(McpParam.class.getName());
        JacksonAnnotations jackson = JacksonAnnotations.on(use);
        Position at = owner.step("." + name);
        String description = param.flatMap(each -> each.text("description"))
                .or(() -> jackson.text("JsonPropertyDescription", "value"))
                .orElse(javadoc);
        String header = param.flatMap(each -> each.text("header")).orElse("");
        if (!header.isEmpty() && at.isInput() && owner.kind() != Position.Kind.TOOL) {
            faults.add(
                    Rule.BAD_HEADER,
                    at,
                    param.orElseThrow().site("header"),
                    "only a tool's own parameter can go in a header. Remove header.");
        }
        Optional<AnnotationUse> defaulted =
                param.filter(each -> at.isInput() && each.values().containsKey("defaultValue"));
        String defaultText = defaulted
                .flatMap(each -> each.value("defaultValue", String.class))
                .orElse(null);
        Site site = reading.narrowest(
                defaulted.map(each -> each.site("defaultValue")).orElse(at.site()), at.site());
        for (AnnotationUse annotation : use.annotations()) {
            if (annotation.hasUnresolvedValue()) {
                faults.add(
                        Rule.UNRESOLVED_TYPE,
                        at,
                        annotation.site(),
                        "@" + annotation.simpleName() + " uses a constant that was not found. Check the import.");
                return Optional.empty();
            }
        }
        boolean outer = needsValidator;
        needsValidator = false;
        Optional<ValueType> type = at.described() ? describe(use, jackson, at) : types.read(use, at);
        boolean validated = needsValidator;
        needsValidator = outer;
        List<String> aliases = jackson.find("JsonAlias")
                .map(alias -> alias.list("value", String.class))
                .orElse(List.of());
        return type.map(each -> new Property(
                name,
                javaName,
                use.javaType(),
                each,
                description,
                param.flatMap(given -> given.text("title")).orElseGet(() -> titleOf(use.annotations())),
                header,
                defaultText == null ? null : DefaultTexts.exact(defaultText, each),
                aliases,
                validated,
                site));
    }

    /** An annotation on a property may have Jackson treat its value in a way that its type does not show. */
    private Optional<ValueType> describe(TypeUse use, JacksonAnnotations annotations, Position at) {
        JacksonAnnotations jackson = annotations.affecting(at.direction());
        if (at.isInput() && SubtypeShapes.refuseClassNames(jackson.find("JsonTypeInfo"), at, faults)) {
            return Optional.empty();
        }
        Optional<TypeUse> actual = at.isInput()
                ? new PropertyTypes(reading, types.declarations()).actual(use)
                : Optional.of(use).filter(any -> !jackson.has("JsonTypeInfo"));
        boolean opaque = ShapeReader.hasCustomCode(jackson, at.isInput() ? "JsonDeserialize" : "JsonSerialize")
                || jackson.has("JsonRawValue", "JsonIdentityInfo", "JsonIdentityReference")
                || (ScalarKind.of(use.javaType()).isEmpty()
                        && jackson.find("JsonFormat")
                                .filter(format -> !Formats.isMirrored(format, use))
                                .isPresent());
        if (!opaque && actual.isPresent()) {
            return types.read(actual.get(), at);
        }
        needsValidator |= at.isInput() && types.declarations().canCascade(use, at);
        return types.constrain(Optional.of(ValueType.FreeForm.PLAIN), use, at)
                .map(any -> TypeReader.absenceOf(use).isPresent()
                        ? new ValueType.Maybe(ValueType.Maybe.Kind.NULLABLE, any, use.javaType())
                        : any);
    }

    public void checkDistinct(List<Property> properties) {
        Map<String, Property> byName = new HashMap<>();
        for (Property property : properties) {
            Property earlier = byName.putIfAbsent(property.name(), property);
            if (earlier != null) {
                reading.report(
                        Rule.DUPLICATE_NAME,
                        Site.of(property.site().element()),
                        earlier.javaName() + " and " + property.javaName() + " are both named " + property.name()
                                + " on the wire. Rename one.");
            }
        }
    }
}
