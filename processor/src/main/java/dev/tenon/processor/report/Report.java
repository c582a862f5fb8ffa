package dev.tenon.processor.report;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import javax.annotation.processing.Messager;
import javax.lang.model.element.Element;
import javax.tools.Diagnostic;

/** The findings of one reading. They are held back, since a later round may supply what this one missed. */
public final class Report {
    private record Finding(Rule rule, Site site, String message) {}

    private final Set<Finding> findings = new LinkedHashSet<>();

    /** Notes a finding. The message says what is wrong, then how to fix it. */
    public void add(Rule rule, Site site, String message) {
        if (rule.kind() == Diagnostic.Kind.ERROR) {
            findings.add(new Finding(rule, site, message));
        } else if (!isSuppressed(rule, site.element())) {
            findings.add(new Finding(
                    rule, site, message + " To allow it, add @SuppressWarnings(\"tenon:" + rule.tag() + "\")."));
        }
    }

    public boolean hasErrors() {
        return findings.stream().anyMatch(finding -> finding.rule().kind() == Diagnostic.Kind.ERROR);
    }

    public void printTo(Messager messager) {
        for (Finding finding : findings) {
            Site site = finding.site();
            String message = "[" + finding.rule().tag() + "] " + finding.message();
            messager.printMessage(finding.rule().kind(), message, site.element(), site.annotation(), site.value());
        }
    }

    private static boolean isSuppressed(Rule rule, Element element) {
        for (Element scope = element; scope != null; scope = scope.getEnclosingElement()) {
            SuppressWarnings suppressed = scope.getAnnotation(SuppressWarnings.class);
            if (suppressed != null && List.of(suppressed.value()).contains("tenon:" + rule.tag())) {
                return true;
            }
        }
        return false;
    }
}
