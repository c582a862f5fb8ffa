package dev.tenon.processor.source;

import dev.tenon.InterceptedCall;
import dev.tenon.McpContext;
import dev.tenon.Question;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;

/**
 * Finds the class literals in calls such as {@code context.ask(key, message, Answer.class)}, and the calls that start a
 * task. Method bodies are not yet
 * type-checked when processors run, so {@link AskScanner} recognises calls by their form, and names are resolved here.
 */
public final class AskedTypes {
    private static final Set<String> ASKERS = Set.of(
            McpContext.class.getName(),
            InterceptedCall.class.getName(),
            Question.class.getName(),
            Question.Form.class.getCanonicalName());

    /**
     * One class literal, or the name of a method that starts a task.
     *
     * @param receiver the type that the call is made on, as written, or empty if the file does not show it
     * @param caller the qualified name of the innermost member class around the call
     * @param local whether a class of that name is declared inside a method of the file
     */
    public record Use(String written, String receiver, String caller, boolean local, List<String> imports) {
        /** Whether the call is known to be Tenon's. Any other may be a helper's, or another library's. */
        public boolean isCertain(Compilation compilation) {
            return resolve(receiver, compilation)
                    .filter(type -> ASKERS.contains(type.getQualifiedName().toString()))
                    .isPresent();
        }

        public Optional<TypeElement> resolve(Compilation compilation) {
            return local ? Optional.empty() : resolve(written, compilation);
        }

        /** Follows Java's order: enclosing classes, single imports, the package, then imports on demand. */
        private Optional<TypeElement> resolve(String typeName, Compilation compilation) {
            if (!SourceVersion.isName(typeName)) {
                return Optional.empty();
            }
            Elements elements = compilation.elements();
            String first = typeName.split("\\.", -1)[0];
            String rest = typeName.substring(first.length());
            TypeElement from = elements.getTypeElement(caller);
            Stream<String> inScope = Stream.<Element>iterate(
                            from, TypeElement.class::isInstance, Element::getEnclosingElement)
                    .flatMap(type -> ElementFilter.typesIn(elements.getAllMembers((TypeElement) type)).stream())
                    .filter(member -> member.getSimpleName().contentEquals(first))
                    .map(member -> member.getQualifiedName().toString());
            String packageName = compilation.packageOf(from);
            return Stream.of(
                            inScope,
                            imports.stream().filter(name -> name.endsWith("." + first)),
                            Stream.of(packageName.isEmpty() ? first : packageName + "." + first),
                            Stream.concat(imports.stream(), Stream.of("java.lang.*"))
                                    .filter(name -> name.endsWith(".*"))
                                    .map(name -> name.replace("*", first)),
                            Stream.of(first))
                    .flatMap(Function.identity())
                    .map(name -> elements.getTypeElement(name + rest))
                    .filter(Objects::nonNull)
                    .findFirst();
        }
    }

    /** What one file has. */
    record Found(List<Use> forms, List<Use> taskStarts) {}

    private AskedTypes() {}

    /** Returns the uses in the file of a top-level class. */
    static Found in(TypeElement type, ProcessingEnvironment environment) {
        return SyntaxTrees.of(type, environment)
                .map(unit -> new AskScanner(unit).find())
                .orElse(new Found(List.of(), List.of()));
    }
}
