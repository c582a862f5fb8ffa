package dev.tenon.processor.read.type;

import dev.tenon.processor.report.Rule;
import dev.tenon.processor.source.AnnotationUse;
import dev.tenon.processor.source.TypeUse;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.type.TypeMirror;

/** Which of Jackson's annotations are honoured. Any other is refused, since ignoring it could change or leak data. */
final class JacksonAnnotations {
    private static final String PACKAGE = "com.fasterxml.jackson.annotation.";

    static final String CLASS_DESCRIPTION = PACKAGE + "JsonClassDescription";
    static final String CREATOR = PACKAGE + "JsonCreator";
    static final String FORMAT = PACKAGE + "JsonFormat";
    static final String PROPERTY = PACKAGE + "JsonProperty";
    static final String PROPERTY_DESCRIPTION = PACKAGE + "JsonPropertyDescription";
    static final String SUB_TYPES = PACKAGE + "JsonSubTypes";
    static final String TYPE_INFO = PACKAGE + "JsonTypeInfo";
    static final String TYPE_NAME = PACKAGE + "JsonTypeName";
    private static final String IGNORE = PACKAGE + "JsonIgnore";
    private static final String IGNORE_PROPERTIES = PACKAGE + "JsonIgnoreProperties";

    private static final Set<String> INPUT_ONLY = Set.of(
            "JsonAlias",
            "JsonAnySetter",
            "JsonCreator",
            "JsonDeserialize",
            "JsonEnumDefaultValue",
            "JsonMerge",
            "JsonSetter",
            "JacksonInject",
            "JsonPOJOBuilder");
    private static final Set<String> OUTPUT_ONLY = Set.of(
            "JsonAnyGetter", "JsonAppend", "JsonFilter", "JsonGetter", "JsonInclude", "JsonRawValue", "JsonSerialize");
    private static final Set<String> ON_TYPES_ONLY = Set.of(SUB_TYPES, TYPE_INFO, IGNORE_PROPERTIES);

    private JacksonAnnotations() {}

    static Optional<String> name(List<AnnotationUse> annotations) {
        return annotations.stream()
                .filter(each -> each.name().equals(PROPERTY))
                .flatMap(each -> each.text("value").stream())
                .findFirst();
    }

    static boolean ignores(List<AnnotationUse> annotations) {
        return AnnotationUse.find(annotations, IGNORE)
                .filter(each -> each.value("value", Boolean.class).orElse(true))
                .isPresent();
    }

    static List<String> ignoredNames(List<AnnotationUse> classAnnotations) {
        return classAnnotations.stream()
                .filter(each -> each.name().equals(IGNORE_PROPERTIES))
                .flatMap(each -> each.list("value", String.class).stream())
                .toList();
    }

    static boolean ignoresUnknown(List<AnnotationUse> classAnnotations) {
        return AnnotationUse.find(classAnnotations, IGNORE_PROPERTIES)
                .flatMap(each -> each.value("ignoreUnknown", Boolean.class))
                .orElse(false);
    }

    static boolean wantsString(TypeUse use) {
        return use.annotation(FORMAT)
                .flatMap(format -> format.text("shape"))
                .filter("STRING"::equals)
                .isPresent();
    }

    static void check(List<AnnotationUse> annotations, Position at, Faults faults) {
        for (AnnotationUse annotation : annotations) {
            boolean jackson = annotation.isMarked(PACKAGE + "JacksonAnnotation")
                    || annotation.isMarked(PACKAGE + "JacksonAnnotationsInside");
            if (jackson && !(at.isInput() ? OUTPUT_ONLY : INPUT_ONLY).contains(annotation.simpleName())) {
                objection(annotation).ifPresent(advice -> refuse(annotation, advice, at, faults));
            }
        }
    }

    static void checkProperty(List<AnnotationUse> annotations, Position at, Faults faults) {
        check(annotations, at, faults);
        annotations.stream()
                .filter(annotation -> ON_TYPES_ONLY.contains(annotation.name()))
                .forEach(annotation -> refuse(annotation, "Move it from the property to its type.", at, faults));
    }

    static void checkEnumMember(List<AnnotationUse> annotations, Position at, Faults faults) {
        check(annotations, at, faults);
        annotations.stream()
                .filter(annotation -> at.isInput() && annotation.name().equals(CREATOR))
                .forEach(
                        annotation -> refuse(annotation, "Name each constant with @JsonProperty instead.", at, faults));
    }

    private static void refuse(AnnotationUse annotation, String advice, Position at, Faults faults) {
        faults.add(
                Rule.UNSUPPORTED_ANNOTATION,
                at,
                annotation.site(),
                "this @" + annotation.simpleName() + " would change the JSON, and Tenon does not honour it. " + advice);
    }

    /** Returns advice if the annotation, as it is written, is not honoured. */
    private static Optional<String> objection(AnnotationUse annotation) {
        return switch (annotation.simpleName()) {
            case "JsonIgnore",
                    "JsonPropertyDescription",
                    "JsonClassDescription",
                    "JsonTypeName",
                    "JsonSubTypes",
                    "JsonPropertyOrder" -> Optional.empty();
            case "JsonProperty" ->
                unless(
                        isUnsetOr(annotation, "access", "AUTO")
                                && annotation.text("defaultValue").isEmpty(),
                        "Keep only the name; a default goes in @McpParam.");
            case "JsonFormat" ->
                unless(
                        Set.of("shape").containsAll(annotation.values().keySet())
                                && isUnsetOr(annotation, "shape", "STRING", "ANY"),
                        "Only shape = STRING is; dates and times are always ISO 8601.");
            case "JsonCreator" ->
                unless(
                        isUnsetOr(annotation, "mode", "PROPERTIES"),
                        "Leave out the mode, and name each parameter with @JsonProperty.");
            case "JsonIgnoreProperties" ->
                unless(
                        Set.of("value", "ignoreUnknown")
                                .containsAll(annotation.values().keySet()),
                        "Keep only the names and ignoreUnknown.");
            case "JsonInclude" ->
                unless(
                        annotation.values().size() == 1
                                && annotation
                                        .text("value")
                                        .filter(Set.of("NON_NULL", "NON_ABSENT")::contains)
                                        .isPresent(),
                        "Absent values are always left out, and no others; remove it.");
            case "JsonTypeInfo" ->
                unless(
                        Set.of("use", "include", "property")
                                        .containsAll(annotation.values().keySet())
                                && isUnsetOr(annotation, "use", "NAME", "SIMPLE_NAME")
                                && isUnsetOr(annotation, "include", "PROPERTY"),
                        "Write @JsonTypeInfo(use = Id.NAME, property = \"type\").");
            case "JsonNaming" ->
                unless(
                        annotation
                                .value("value", TypeMirror.class)
                                .filter(strategy -> strategy.toString().endsWith(".SnakeCaseStrategy"))
                                .isPresent(),
                        "Names are snake_case; give any other with @JsonProperty.");
            case "JsonValue" -> Optional.of("Name enum constants with @JsonProperty, or use the value's own type.");
            default -> Optional.of("Remove it, or give the method a record of its own.");
        };
    }

    private static boolean isUnsetOr(AnnotationUse annotation, String attribute, String... allowed) {
        return annotation.text(attribute).map(List.of(allowed)::contains).orElse(true);
    }

    private static Optional<String> unless(boolean honoured, String advice) {
        return honoured ? Optional.empty() : Optional.of(advice);
    }
}
