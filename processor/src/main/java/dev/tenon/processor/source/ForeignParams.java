package dev.tenon.processor.source;

import dev.tenon.McpParam;
import dev.tenon.processor.report.Site;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.lang.model.type.TypeKind;

/**
 * Says in an {@code @McpParam} what other frameworks' annotations say of a parameter or a property, so that the readers know
 * only that one. It may have two attributes that Tenon's own lacks: {@code required} and {@code title}.
 */
public final class ForeignParams {
    private ForeignParams() {}

    /** Another framework's method keeps its parameters' names. Tenon's own may still have such annotations on them. */
    public static TypeUse ofParameter(TypeUse use, String javaName, boolean ofPrompt, Site site, Reading reading) {
        Map<String, Object> values = translate(use, reading.dialect());
        if (reading.dialect().isForeign()) {
            values.putIfAbsent("name", javaName);
        }
        if (ofPrompt && reading.dialect().hasOptionalPromptArguments()) {
            values.putIfAbsent("required", false);
        }
        return with(values, use, site, reading);
    }

    /** Only Jackson names a property. An optional primitive that nothing initialises is zero, as Jackson leaves it. */
    public static TypeUse ofProperty(TypeUse use, boolean isCreatorParameter, Site site, Reading reading) {
        if (!reading.dialect().isForeign()) {
            return use;
        }
        Map<String, Object> values = translate(use, reading.dialect());
        values.remove("name");
        if (reading.dialect().hasOptionalComponents() && !use.nullMarked()) {
            values.putIfAbsent("required", false);
        }
        boolean constrained =
                use.annotations().stream().anyMatch(each -> each.isMarked("jakarta.validation.Constraint"));
        if (isCreatorParameter
                && Boolean.FALSE.equals(values.get("required"))
                && use.kind().isPrimitive()
                && use.kind() != TypeKind.CHAR
                && !constrained) {
            values.putIfAbsent("defaultValue", use.kind() == TypeKind.BOOLEAN ? "false" : "0");
        }
        return with(values, use, site, reading);
    }

    /** What the translated annotations say on whether the value must be given. */
    public static Optional<Boolean> isRequired(TypeUse use) {
        return use.annotation(McpParam.class.getName()).flatMap(param -> param.value("required", Boolean.class));
    }

    /** Whether {@code required = false} is written out, and not only a framework's default. */
    public static boolean isDeclaredOptional(TypeUse use) {
        return ForeignApis.ANNOTATIONS.stream()
                .flatMap(row -> use.annotation(row.name()).stream())
                .anyMatch(each -> Boolean.FALSE.equals(each.values().get("required")));
    }

    private static Map<String, Object> translate(TypeUse use, Dialect dialect) {
        List<ForeignAnnotation> rows = Stream.concat(
                        ForeignApis.ANNOTATIONS.stream(),
                        ForeignApis.BORROWED.stream().filter(row -> row.dialect() == dialect))
                .filter(row -> row.meaning() == McpParam.class
                        && use.annotation(row.name()).isPresent())
                .toList();
        Map<String, Object> values = new TreeMap<>();
        boolean settled = false;
        for (ForeignAnnotation row : rows) {
            Map<String, Object> own = row.translate(use.annotation(row.name()).orElseThrow());
            // The first annotation that could make the value optional decides, also by saying nothing.
            if (settled) {
                own.remove("required");
            }
            settled |= row.attributes().containsValue("required");
            own.forEach(values::putIfAbsent);
        }
        return values;
    }

    /** What an {@code @McpParam} of the user's says wins. */
    private static TypeUse with(Map<String, Object> values, TypeUse use, Site site, Reading reading) {
        if (values.isEmpty()) {
            return use;
        }
        String name = McpParam.class.getName();
        Optional<AnnotationUse> own = use.annotation(name);
        own.ifPresent(param -> values.putAll(param.values()));
        AnnotationUse merged = new AnnotationUse(
                reading.compilation().elements().getTypeElement(name),
                values,
                own.map(AnnotationUse::site).orElse(site));
        return use.without(each -> each.name().equals(name)).with(List.of(merged));
    }
}
