package dev.tenon.processor.source;

import dev.tenon.processor.report.Rule;
import dev.tenon.processor.report.Site;
import java.util.stream.Stream;
import javax.lang.model.element.ExecutableElement;

/** Reports what another framework would apply to a method and Tenon does not. */
public final class ForeignChecks {
    private ForeignChecks() {}

    /** The site is the method, or for one in a jar the place that includes it. */
    public static void checkAnnotations(ExecutableElement method, Site site, Reading reading) {
        if (reading.dialect() == Dialect.QUARKUS) {
            refuseGuards(method, site, reading);
        }
        for (AnnotationUse use : AnnotationUse.on(method)) {
            Site at = reading.narrowest(use.site(), site);
            if (ForeignApis.REFUSED.containsKey(use.name()) || ForeignApis.NOT_APPLIED.contains(use.name())) {
                report(use.name(), "@" + use.simpleName(), at, reading);
            }
            ForeignApis.ANNOTATIONS.stream()
                    .filter(row ->
                            row.dialect() == reading.dialect() && row.name().equals(use.name()))
                    .flatMap(row -> row.untranslated(use).stream())
                    .forEach(attribute ->
                            report(use.name() + "." + attribute, attribute + " of @" + use.simpleName(), at, reading));
        }
    }

    private static void refuseGuards(ExecutableElement method, Site site, Reading reading) {
        Stream.of(method, method.getEnclosingElement())
                .flatMap(each -> AnnotationUse.on(each).stream())
                .filter(use -> ForeignApis.QUARKUS_GUARDS.contains(use.name()))
                .findFirst()
                .ifPresent(guard -> reading.report(
                        Rule.UNSUPPORTED_ANNOTATION,
                        site,
                        "Tenon does not apply @" + guard.simpleName() + ", so any caller could use "
                                + method.getSimpleName()
                                + ". Declare the method with Tenon's own annotation, and give that scopes."));
    }

    private static void report(String key, String subject, Site site, Reading reading) {
        String advice = ForeignApis.REFUSED.get(key);
        if (advice != null) {
            reading.report(
                    Rule.UNSUPPORTED_ANNOTATION,
                    site,
                    "Tenon does not apply " + subject + ", so a caller could get what it keeps back. " + advice);
        } else {
            reading.report(
                    Rule.IGNORED_ANNOTATION,
                    site,
                    "Tenon does not apply " + subject
                            + ". Remove it, or declare the method with Tenon's own annotation.");
        }
    }
}
