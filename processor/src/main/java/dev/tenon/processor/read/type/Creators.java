package dev.tenon.processor.read.type;

import dev.tenon.processor.report.Rule;
import dev.tenon.processor.report.Site;
import dev.tenon.processor.source.AnnotationUse;
import dev.tenon.processor.source.Compilation;
import dev.tenon.processor.source.Reading;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.RecordComponentElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Types;

/** Chooses the constructor or factory that builds a record or bean. */
final class Creators {
    private final Reading reading;
    private final Faults faults;
    private final Declarations declarations;

    Creators(Reading reading, Faults faults, Declarations declarations) {
        this.reading = reading;
        this.faults = faults;
        this.declarations = declarations;
    }

    Optional<ExecutableElement> choose(TypeElement type, boolean hasSetters, Position at) {
        List<ExecutableElement> marked = type.getEnclosedElements().stream()
                .filter(member ->
                        AnnotationUse.find(member, JacksonAnnotations.CREATOR).isPresent())
                .map(ExecutableElement.class::cast)
                .toList();
        if (!marked.isEmpty()) {
            return checkMarked(type, marked, at);
        }
        if (type.getNestingKind().isNested()
                && type.getKind() == ElementKind.CLASS
                && !type.getModifiers().contains(Modifier.STATIC)) {
            return refuse(
                    at,
                    Site.of(type),
                    type.getSimpleName() + " is an inner class, which cannot be built alone. Make it static.");
        }
        List<ExecutableElement> constructors = ElementFilter.constructorsIn(type.getEnclosedElements());
        List<ExecutableElement> usable =
                constructors.stream().filter(declarations::canUse).toList();
        if (type.getKind() == ElementKind.RECORD) {
            return constructors.stream()
                    .filter(constructor -> isCanonical(constructor, type))
                    .findFirst();
        }
        List<ExecutableElement> withParameters =
                usable.stream().filter(each -> !each.getParameters().isEmpty()).toList();
        Optional<ExecutableElement> plain =
                usable.stream().filter(each -> each.getParameters().isEmpty()).findFirst();
        if (plain.isPresent() && (hasSetters || withParameters.isEmpty())) {
            return plain;
        }
        if (withParameters.size() == 1) {
            return Optional.of(withParameters.get(0));
        }
        return refuse(
                at,
                at.site(),
                type.getSimpleName() + " has " + (usable.isEmpty() ? "no visible constructor" : "several constructors")
                        + ". Mark one, or a static factory, with @JsonCreator, or add setters and a constructor without parameters.");
    }

    /** The parameters' Java names. Where a jar has lost them, annotations stand in. */
    Optional<List<String>> parameterNames(ExecutableElement creator, Position at) {
        TypeElement type = Compilation.typeOf(creator);
        if (type.getKind() == ElementKind.RECORD && isCanonical(creator, type)) {
            return Optional.of(type.getRecordComponents().stream()
                    .map(each -> each.getSimpleName().toString())
                    .toList());
        }
        List<String> jsonNames = creator.getParameters().stream()
                .flatMap(parameter -> JacksonAnnotations.name(AnnotationUse.on(parameter)).stream())
                .toList();
        return AnnotationUse.find(creator, "java.beans.ConstructorProperties")
                .map(annotation -> annotation.list("value", String.class))
                .or(() -> reading.parameterNames(creator))
                .or(() -> Optional.of(jsonNames))
                .filter(names -> names.size() == creator.getParameters().size())
                .or(
                        () -> refuse(
                                at,
                                at.site(),
                                "the jar of " + type.getSimpleName()
                                        + " has lost its constructor's parameter names. Compile it with -parameters, or name each with @JsonProperty."));
    }

    private Optional<ExecutableElement> checkMarked(TypeElement type, List<ExecutableElement> marked, Position at) {
        ExecutableElement creator = marked.get(marked.size() - 1);
        Site site = Site.of(creator);
        if (marked.size() > 1) {
            return refuse(at, site, type.getSimpleName() + " has more than one @JsonCreator. Keep one.");
        }
        if (!declarations.canUse(creator)
                || (creator.getKind() == ElementKind.METHOD
                        && !creator.getModifiers().contains(Modifier.STATIC))) {
            return refuse(
                    at,
                    site,
                    "generated code cannot call the @JsonCreator of " + type.getSimpleName()
                            + ". Make it a public constructor or a public static method.");
        }
        boolean byProperties = AnnotationUse.find(creator, JacksonAnnotations.CREATOR)
                .flatMap(each -> each.text("mode"))
                .isPresent();
        if (creator.getParameters().size() == 1
                && !byProperties
                && !isCanonical(creator, type)
                && JacksonAnnotations.name(
                                AnnotationUse.on(creator.getParameters().get(0)))
                        .isEmpty()) {
            return refuse(
                    at,
                    site,
                    "Jackson would pass the whole value to this @JsonCreator, which Tenon does not. Name its parameter with @JsonProperty.");
        }
        return Optional.of(creator);
    }

    private boolean isCanonical(ExecutableElement creator, TypeElement type) {
        Types types = reading.compilation().types();
        List<? extends RecordComponentElement> components = type.getRecordComponents();
        return creator.getKind() == ElementKind.CONSTRUCTOR
                && creator.getParameters().size() == components.size()
                && IntStream.range(0, components.size()).allMatch(i -> {
                    TypeMirror component = types.erasure(components.get(i).asType());
                    return component.getKind() == TypeKind.ERROR
                            || types.isSameType(
                                    component,
                                    types.erasure(creator.getParameters().get(i).asType()));
                });
    }

    private <T> Optional<T> refuse(Position at, Site site, String message) {
        faults.add(Rule.UNSUPPORTED_TYPE, at, site, message);
        return Optional.empty();
    }
}
