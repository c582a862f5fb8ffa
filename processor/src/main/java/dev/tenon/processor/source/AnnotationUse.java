package dev.tenon.processor.source;

import dev.tenon.processor.report.Site;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;

/**
 * An annotation as written. The processor never loads an annotation's class, so Jackson and Jakarta Validation stay
 * optional.
 *
 * @param values the attributes that were written out, as strings (enum constants too), numbers, booleans, type mirrors,
 *     nested annotations and lists
 */
public record AnnotationUse(TypeElement type, Map<String, Object> values, Site site) {
    /** Returns the annotations on a declaration. */
    public static List<AnnotationUse> on(Element element) {
        return of(element.getAnnotationMirrors(), element);
    }

    public static Optional<AnnotationUse> find(Element element, String qualifiedName) {
        return find(on(element), qualifiedName);
    }

    public static Optional<AnnotationUse> find(List<AnnotationUse> annotations, String qualifiedName) {
        return annotations.stream()
                .filter(annotation -> annotation.name().equals(qualifiedName))
                .findFirst();
    }

    static List<AnnotationUse> of(List<? extends AnnotationMirror> mirrors, Element owner) {
        return mirrors.stream()
                .map(mirror -> of(mirror, new Site(owner, mirror, null)))
                .toList();
    }

    private static AnnotationUse of(AnnotationMirror mirror, Site site) {
        Map<String, Object> values = new TreeMap<>();
        mirror.getElementValues()
                .forEach((key, value) -> values.put(key.getSimpleName().toString(), plain(value, site)));
        return new AnnotationUse((TypeElement) mirror.getAnnotationType().asElement(), values, site);
    }

    private static Object plain(AnnotationValue written, Site site) {
        Object value = written.getValue();
        if (value instanceof List<?> items) {
            return items.stream()
                    .map(item -> plain((AnnotationValue) item, site))
                    .toList();
        }
        if (value instanceof AnnotationMirror nested) {
            return of(nested, site);
        }
        return value instanceof VariableElement constant
                ? constant.getSimpleName().toString()
                : value;
    }

    public String name() {
        return type.getQualifiedName().toString();
    }

    public String simpleName() {
        return type.getSimpleName().toString();
    }

    /** Whether the annotation's own declaration carries another. */
    public boolean isMarked(String qualifiedName) {
        return find(type, qualifiedName).isPresent();
    }

    /** Whether a value names a class or constant that does not exist yet, which compilers give as this text. */
    public boolean hasUnresolvedValue() {
        return values.values().stream()
                .flatMap(value -> value instanceof List<?> items ? items.stream() : Stream.of(value))
                .anyMatch(value -> "<error>".equals(value) || "<any>".equals(value));
    }

    /** The attribute's text, unless it is unset or empty. */
    public Optional<String> text(String attribute) {
        return value(attribute, String.class).filter(text -> !text.isEmpty());
    }

    public <T> Optional<T> value(String attribute, Class<T> kind) {
        return Optional.ofNullable(values.get(attribute))
                .filter(kind::isInstance)
                .map(kind::cast);
    }

    public <T> List<T> list(String attribute, Class<T> kind) {
        Object value = values.getOrDefault(attribute, List.of());
        List<?> items = value instanceof List<?> list ? list : List.of(value);
        return items.stream().filter(kind::isInstance).map(kind::cast).toList();
    }

    /** Points at the attribute's value, or at the annotation when the attribute is unset. */
    public Site site(String attribute) {
        AnnotationMirror mirror = site.annotation();
        if (mirror == null) {
            return site;
        }
        return mirror.getElementValues().entrySet().stream()
                .filter(entry -> entry.getKey().getSimpleName().contentEquals(attribute))
                .map(entry -> new Site(site.element(), mirror, entry.getValue()))
                .findFirst()
                .orElse(site);
    }

    /** Equal for copies of one annotation, such as those that a record component hands to its field and accessor. */
    @Override
    public String toString() {
        return "@" + name() + values;
    }
}
