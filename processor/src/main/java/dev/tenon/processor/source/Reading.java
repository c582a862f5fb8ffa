package dev.tenon.processor.source;

import dev.tenon.McpServer;
import dev.tenon.Naming;
import dev.tenon.processor.report.Report;
import dev.tenon.processor.report.Rule;
import dev.tenon.processor.report.Site;
import dev.tenon.spi.text.Spelling;
import dev.tenon.spi.text.Words;
import java.util.List;
import java.util.Optional;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;

/** What one attempt to read a server works with. Valid for one round. */
public record Reading(
        Compilation compilation, Docs docs, TypeUses typeUses, Naming naming, Dialect dialect, Report report) {
    /** Starts on a class, with the naming of the server that it declares, if any. */
    public static Reading start(Compilation compilation, DocArchive archive, TypeElement type) {
        Naming naming = AnnotationUse.find(type, McpServer.class.getName())
                        .flatMap(server -> server.text("naming"))
                        .filter(Naming.AS_WRITTEN.name()::equals)
                        .isPresent()
                ? Naming.AS_WRITTEN
                : Naming.SNAKE_CASE;
        TypeUses typeUses = new TypeUses(compilation);
        return new Reading(
                compilation,
                new Docs(compilation, archive, typeUses, naming),
                typeUses,
                naming,
                Dialect.TENON,
                new Report());
    }

    /** The same attempt, for the methods of another framework and the types that they reach. */
    public Reading inDialect(Dialect foreign) {
        return new Reading(compilation, docs, typeUses, Naming.AS_WRITTEN, foreign, report);
    }

    /** Spells a Java name for clients. */
    public String spell(String javaName) {
        return Words.spell(javaName, naming);
    }

    /** Short for {@link Report#add}. */
    public void report(Rule rule, Site site, String message) {
        report.add(rule, site, message);
    }

    /** The narrower site, unless it is in a jar and so has no line to point at. */
    public Site narrowest(Site narrow, Site fallback) {
        return compilation.isInSource(narrow.element()) ? narrow : fallback;
    }

    /** The parameters' names, unless they were lost when a jar was built. */
    public Optional<List<String>> parameterNames(ExecutableElement method) {
        List<String> compiled = method.getParameters().stream()
                .map(each -> each.getSimpleName().toString())
                .toList();
        return docs.parameterNames(method).or(() -> Optional.of(compiled).filter(names -> !names.contains("arg0")));
    }

    /** Reports each {@code @param} tag that names none of these, as its text would be lost without a word. */
    public void checkParamTags(Element documented, List<String> names) {
        for (String tag : docs.of(documented).parameters().keySet()) {
            if (!names.contains(tag) && compilation.isInSource(documented)) {
                String fix = Spelling.suggestion(tag, names);
                report.add(
                        Rule.UNKNOWN_PARAM_TAG,
                        Site.of(documented),
                        "@param " + tag + " names no parameter of " + documented.getSimpleName() + "."
                                + (fix.isEmpty() ? " Remove the tag or correct its name." : fix));
            }
        }
    }
}
