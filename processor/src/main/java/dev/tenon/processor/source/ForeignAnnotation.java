package dev.tenon.processor.source;

import static java.util.stream.Collectors.joining;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Another framework's annotation, and the annotation of Tenon's that means the same.
 *
 * @param attributes Tenon's name for each of its attributes, or the empty string where Tenon needs none. An attribute of
 *     a nested annotation is written as {@code annotations.title}.
 * @param defaults what holds unless it is written, where that differs from Tenon's default
 */
record ForeignAnnotation(
        Dialect dialect, String name, Class<?> meaning, Map<String, String> attributes, Map<String, Object> defaults) {
    /** What these frameworks write for "not set". */
    private static final Set<Object> UNSET = Set.of("", "<<element name>>", -1, -1.0);

    ForeignAnnotation(Dialect dialect, String name, Class<?> meaning) {
        this(dialect, name, meaning, Map.of(), Map.of());
    }

    ForeignAnnotation keeps(String... names) {
        ForeignAnnotation row = this;
        for (String each : names) {
            row = row.renames(each, each);
        }
        return row;
    }

    ForeignAnnotation ignores(String... names) {
        ForeignAnnotation row = this;
        for (String each : names) {
            row = row.renames(each, "");
        }
        return row;
    }

    /** Where two attributes have one meaning, the first that is listed wins. */
    ForeignAnnotation renames(String theirs, String ours) {
        Map<String, String> more = new LinkedHashMap<>(attributes);
        more.put(theirs, ours);
        return new ForeignAnnotation(dialect, name, meaning, more, defaults);
    }

    ForeignAnnotation withDefault(String attribute, Object value) {
        return new ForeignAnnotation(dialect, name, meaning, attributes, Map.of(attribute, value));
    }

    /** Returns the values of a use of it, under Tenon's names. */
    Map<String, Object> translate(AnnotationUse use) {
        Map<String, Object> written = written(use);
        Map<String, Object> values = new TreeMap<>();
        attributes.forEach((theirs, ours) -> {
            Object value = written.get(theirs);
            if (value != null && !ours.isEmpty()) {
                values.putIfAbsent(ours, convert(ours, value));
            }
        });
        defaults.forEach(values::putIfAbsent);
        return values;
    }

    /** The attributes that are written, and that the table does not know. */
    List<String> untranslated(AnnotationUse use) {
        return written(use).keySet().stream()
                .filter(attribute -> !attributes.containsKey(attribute))
                .toList();
    }

    private static Object convert(String attribute, Object value) {
        if (attribute.equals("description") && value instanceof List<?> lines) {
            return lines.stream().map(String::valueOf).collect(joining("\n"));
        }
        return attribute.equals("required") && value instanceof String mode ? !mode.equals("NOT_REQUIRED") : value;
    }

    private static Map<String, Object> written(AnnotationUse use) {
        Map<String, Object> written = new TreeMap<>();
        use.values().forEach((attribute, value) -> {
            if (value instanceof AnnotationUse nested) {
                written(nested).forEach((inner, innerValue) -> written.put(attribute + "." + inner, innerValue));
            } else if (!UNSET.contains(value)) {
                written.put(attribute, value);
            }
        });
        return written;
    }
}
