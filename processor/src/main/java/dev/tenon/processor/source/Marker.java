package dev.tenon.processor.source;

import dev.tenon.McpComplete;
import dev.tenon.McpPrompt;
import dev.tenon.McpResource;
import dev.tenon.McpResourceList;
import dev.tenon.McpTool;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;

/**
 * An annotation that makes a method part of a server.
 *
 * @param kind Tenon's annotation, or the one that another framework's stands for
 * @param annotation its attributes, under Tenon's names
 */
public record Marker(Dialect dialect, Class<?> kind, AnnotationUse annotation) {
    private static final List<Class<?>> KINDS =
            List.of(McpTool.class, McpPrompt.class, McpResource.class, McpResourceList.class, McpComplete.class);

    /** Returns a method's markers, which are all of one framework. Tenon's own leave any other's to that framework. */
    public static List<Marker> on(Element method) {
        List<AnnotationUse> annotations = AnnotationUse.on(method);
        if (annotations.isEmpty()) {
            return List.of();
        }
        List<Marker> found = new ArrayList<>();
        for (Class<?> kind : KINDS) {
            AnnotationUse.find(annotations, kind.getName())
                    .ifPresent(use -> found.add(new Marker(Dialect.TENON, kind, use)));
        }
        for (ForeignAnnotation row : ForeignApis.ANNOTATIONS) {
            if (KINDS.contains(row.meaning())
                    && found.stream()
                            .allMatch(other -> other.dialect == row.dialect() && other.kind != row.meaning())) {
                AnnotationUse.find(annotations, row.name())
                        .map(use -> new AnnotationUse(use.type(), row.translate(use), use.site()))
                        .ifPresent(use -> found.add(new Marker(row.dialect(), row.meaning(), use)));
            }
        }
        return found;
    }

    /** Whether a class declares a method with one of Tenon's own markers. */
    public static boolean anyOfTenonsIn(TypeElement type) {
        return ElementFilter.methodsIn(type.getEnclosedElements()).stream()
                .flatMap(method -> on(method).stream())
                .anyMatch(marker -> !marker.dialect.isForeign());
    }
}
