package dev.tenon.processor.read;

import com.palantir.javapoet.ClassName;
import dev.tenon.McpContext;
import dev.tenon.McpParam;
import dev.tenon.processor.model.Argument;
import dev.tenon.processor.model.Direction;
import dev.tenon.processor.model.Invocation;
import dev.tenon.processor.model.Result;
import dev.tenon.processor.read.bean.JacksonAnnotations;
import dev.tenon.processor.read.type.Position;
import dev.tenon.processor.read.type.TypeReader;
import dev.tenon.processor.report.Rule;
import dev.tenon.processor.report.Site;
import dev.tenon.processor.source.AnnotationUse;
import dev.tenon.processor.source.Dialect;
import dev.tenon.processor.source.ForeignApis;
import dev.tenon.processor.source.ForeignChecks;
import dev.tenon.processor.source.ForeignParams;
import dev.tenon.processor.source.Javadoc;
import dev.tenon.processor.source.Reading;
import dev.tenon.processor.source.TypeUse;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;

/** Reads one method's parameters and result. */
final class MethodReader {
    private final Reading reading;
    private final TypeReader types;
    private final TypeElement served;
    private final TypeUse owner;
    private final ExecutableElement method;
    private final List<Declared> relatives;
    private final Site site;

    /** A method, and the supertype that declares it. */
    record Declared(TypeUse owner, ExecutableElement method) {}

    MethodReader(TypeReader types, TypeElement served, Declared declared, List<Declared> relatives, Site site) {
        this.relatives = relatives;
        this.reading = types.reading();
        this.types = types;
        this.served = served;
        this.owner = declared.owner();
        this.method = declared.method();
        this.site = site;
    }

    /** The reading, in the method's dialect. */
    Reading reading() {
        return reading;
    }

    ExecutableElement element() {
        return method;
    }

    /** The method, or for one in a jar the place that includes it. */
    Site site() {
        return site;
    }

    /** The method as a message names it. */
    String origin() {
        return served.getSimpleName() + "." + method.getSimpleName();
    }

    /** Each parameter that a client gives: its Java name and its name on the wire, even if its type cannot be read. */
    record Parameter(String javaName, String name, Site site) {}

    List<Parameter> parameters() {
        List<String> names = parameterNames();
        List<Parameter> parameters = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            TypeUse type = parameterType(i, names.get(i), false);
            if (!type.is(McpContext.class) && replacementFor(type, false).isEmpty()) {
                parameters.add(
                        new Parameter(names.get(i), types.properties().nameOf(names.get(i), type), parameterSite(i)));
            }
        }
        return parameters;
    }

    Invocation read(String featureName, ResultReader.Expected expected) {
        checkCallable();
        if (reading.dialect().isForeign()) {
            ForeignChecks.checkAnnotations(method, site, reading);
        }
        types.noteUse(method);
        List<String> names = parameterNames();
        reading.checkParamTags(method, names);
        Javadoc javadoc = reading.docs().of(method);
        List<Argument> arguments = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            TypeUse type = parameterType(i, names.get(i), expected == ResultReader.Expected.PROMPT);
            Optional<String> replacement = replacementFor(type, expected == ResultReader.Expected.PROMPT);
            if (type.is(McpContext.class)) {
                arguments.add(new Argument.Context());
            } else if (replacement.isPresent()) {
                reading.report(
                        Rule.FOREIGN_CONTEXT,
                        parameterSite(i),
                        "Another framework fills in " + type + " " + names.get(i) + ", and Tenon does not. "
                                + replacement.get());
            } else {
                types.properties()
                        .readParameter(
                                names.get(i),
                                type,
                                javadoc.parameter(names.get(i)),
                                new Position(
                                        Direction.INPUT,
                                        featureName,
                                        parameterSite(i),
                                        expected == ResultReader.Expected.TOOL
                                                ? Position.Kind.TOOL
                                                : Position.Kind.VALUE))
                        .ifPresent(property -> arguments.add(new Argument.Given(property)));
            }
        }
        types.properties().checkDistinct(Argument.properties(arguments));
        Result result = new ResultReader(
                        reading, types, expected, new Position(Direction.OUTPUT, featureName + ".result", site))
                .read(typeOf(each -> each));
        boolean isStatic = method.getModifiers().contains(Modifier.STATIC);
        Argument.properties(arguments).stream()
                .filter(parameter -> isStatic && parameter.needsValidator())
                .forEach(parameter -> reading.report(
                        Rule.BAD_CONSTRAINT,
                        parameter.site(),
                        "A Jakarta validator checks no static method, so the constraint on " + parameter.javaName()
                                + " would not hold. Remove 'static'."));
        // An interface's static methods are not inherited; a class's are, even from one that is out of sight.
        TypeElement target = isStatic && owner.element().getKind().isInterface() ? owner.element() : served;
        return new Invocation(
                ClassName.get(target),
                method.getSimpleName().toString(),
                reading.compilation().signature(method),
                isStatic,
                arguments,
                result,
                throwsThrowable(),
                reading.dialect());
    }

    private void checkCallable() {
        String name = method.getSimpleName().toString();
        if (method.getModifiers().contains(Modifier.PRIVATE)) {
            reading.report(
                    Rule.INACCESSIBLE, site, name + " is private, so the server cannot call it. Remove 'private'.");
        } else if (!reading.compilation().isAccessible(method, types.table().packageName())) {
            reading.report(
                    Rule.INACCESSIBLE,
                    site,
                    name + " lies in another package than the code that calls it. Make it public.");
        }
        if (!method.getTypeParameters().isEmpty()) {
            reading.report(
                    Rule.BAD_METHOD,
                    site,
                    name + " has type parameters, which a client cannot choose. Name concrete types.");
        }
        AnnotationUse.find(method, McpParam.class.getName())
                .ifPresent(misplaced -> reading.report(
                        Rule.BAD_METHOD,
                        reading.narrowest(misplaced.site(), site),
                        "@McpParam does nothing on " + name + " itself. Move it to a parameter."));
        JacksonAnnotations.on(method)
                .find("JsonView")
                .ifPresent(
                        view -> reading.report(
                                Rule.UNSUPPORTED_ANNOTATION,
                                reading.narrowest(view.site(), site),
                                "@JsonView is not applied, so " + name
                                        + " would send the properties of every view. Return a record, or an interface with the getters to show."));
    }

    private List<String> parameterNames() {
        return reading.parameterNames(method).orElseGet(() -> {
            reading.report(
                    Rule.BAD_INCLUDE,
                    site,
                    owner.element().getSimpleName()
                            + " was compiled without tenon-processor, so its parameter names and Javadoc are lost. Add the processor to that module's build.");
            return List.of();
        });
    }

    private TypeUse parameterType(int index, String javaName, boolean ofPrompt) {
        return ForeignParams.ofParameter(
                typeOf(each -> each.getParameters().get(index)), javaName, ofPrompt, parameterSite(index), reading);
    }

    private Optional<String> replacementFor(TypeUse parameter, boolean ofPrompt) {
        return ofPrompt && reading.dialect() == Dialect.SPRING_AI && parameter.is(Map.class)
                ? Optional.of(ForeignApis.DECLARE_ARGUMENTS)
                : ForeignApis.replacementFor(parameter, reading.compilation());
    }

    /** The type of a parameter or the result, with the annotations that it has in any override. */
    private TypeUse typeOf(Function<ExecutableElement, Element> part) {
        TypeUse type = reading.typeUses().declaredBy(part.apply(method), owner.bindings());
        for (Declared relative : relatives) {
            type = type.merge(reading.typeUses()
                    .declaredBy(part.apply(relative.method()), relative.owner().bindings()));
        }
        return type;
    }

    private Site parameterSite(int index) {
        return reading.narrowest(Site.of(method.getParameters().get(index)), site);
    }

    private boolean throwsThrowable() {
        return method.getThrownTypes().stream()
                .anyMatch(thrown -> !reading.compilation().isSubtype(thrown, Exception.class.getName()));
    }
}
