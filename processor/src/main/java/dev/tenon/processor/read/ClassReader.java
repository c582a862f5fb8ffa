package dev.tenon.processor.read;

import com.palantir.javapoet.ClassName;
import dev.tenon.McpComplete;
import dev.tenon.McpPrompt;
import dev.tenon.McpResource;
import dev.tenon.McpResourceList;
import dev.tenon.McpTool;
import dev.tenon.processor.model.ServedClass;
import dev.tenon.processor.read.type.TypeReader;
import dev.tenon.processor.report.Rule;
import dev.tenon.processor.report.Site;
import dev.tenon.processor.source.Dialect;
import dev.tenon.processor.source.Marker;
import dev.tenon.processor.source.Reading;
import dev.tenon.processor.source.TypeUse;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;

/** Reads the annotated methods that one class declares or inherits. */
final class ClassReader {
    private final Reading reading;
    private final TypeReader types;
    private final TypeElement type;
    private final Site site;
    private final List<TypeUse> hierarchy;

    ClassReader(Reading reading, TypeReader types, TypeElement type, Site site) {
        this.reading = reading;
        this.types = types;
        this.type = type;
        this.site = site;
        this.hierarchy = reading.typeUses().hierarchy(reading.typeUses().of(type));
    }

    List<TypeUse> hierarchy() {
        return hierarchy;
    }

    /** Other frameworks' annotations count only in a class that a server includes. */
    ServedClass read(boolean served) {
        String packageName = types.table().packageName();
        if (!reading.compilation().isAccessible(type, packageName)) {
            reading.report(
                    Rule.INACCESSIBLE,
                    site,
                    type.getSimpleName()
                            + " is private, or lies in a private class, so the server cannot use it. Remove 'private'.");
        }
        types.noteUse(type);
        Optional<ExecutableElement> constructor = ElementFilter.constructorsIn(type.getEnclosedElements()).stream()
                .filter(each ->
                        each.getParameters().isEmpty() && reading.compilation().isAccessible(each, packageName))
                .filter(each -> !type.getModifiers().contains(Modifier.ABSTRACT))
                .filter(each ->
                        !type.getNestingKind().isNested() || type.getModifiers().contains(Modifier.STATIC))
                .findFirst();
        constructor.ifPresent(types::noteUse);
        List<MethodReader> methods = methods(served);
        return new ServedClass(
                ClassName.get(type),
                constructor.isPresent(),
                features(methods, McpTool.class, FeatureReader::tool),
                features(methods, McpPrompt.class, FeatureReader::prompt),
                features(methods, McpResource.class, FeatureReader::resource),
                features(methods, McpResourceList.class, FeatureReader::lister),
                features(methods, McpComplete.class, FeatureReader::completer),
                types.convertersIn(type, site),
                types.table());
    }

    private <F> List<F> features(List<MethodReader> methods, Class<?> kind, Function<FeatureReader, F> read) {
        return methods.stream()
                .flatMap(method -> Marker.on(method.element()).stream()
                        .filter(marker -> marker.kind() == kind)
                        .map(marker -> read.apply(new FeatureReader(method, marker.annotation()))))
                .toList();
    }

    /** The methods that this one overrides or is overridden by. Constraints often stand on the interface's. */
    private List<MethodReader.Declared> relatives(ExecutableElement method) {
        Elements elements = reading.compilation().elements();
        return hierarchy.stream()
                .filter(owner ->
                        owner.kind() == TypeKind.DECLARED && !owner.element().equals(method.getEnclosingElement()))
                .flatMap(owner -> ElementFilter.methodsIn(owner.element().getEnclosedElements()).stream()
                        .filter(other ->
                                elements.overrides(other, method, type) || elements.overrides(method, other, type))
                        .map(other -> new MethodReader.Declared(owner, other)))
                .toList();
    }

    private List<MethodReader> methods(boolean served) {
        List<MethodReader> methods = new ArrayList<>();
        for (TypeUse owner : hierarchy) {
            if (owner.kind() == TypeKind.ERROR) {
                reading.report(
                        Rule.UNRESOLVED_TYPE,
                        site,
                        owner + ", which " + type.getSimpleName()
                                + " extends, was not found. Check the import and the class path.");
                continue;
            }
            List<MethodReader> fromSubtypes = List.copyOf(methods);
            for (ExecutableElement method :
                    ElementFilter.methodsIn(owner.element().getEnclosedElements())) {
                Optional<Dialect> dialect = Marker.on(method).stream()
                        .map(Marker::dialect)
                        .filter(each -> served || !each.isForeign())
                        .findFirst();
                if (dialect.isPresent()
                        && fromSubtypes.stream()
                                .noneMatch(other ->
                                        reading.compilation().elements().overrides(other.element(), method, type))) {
                    methods.add(new MethodReader(
                            types.inDialect(dialect.get()),
                            type,
                            new MethodReader.Declared(owner, method),
                            relatives(method),
                            reading.narrowest(Site.of(method), site)));
                }
            }
        }
        return methods;
    }
}
