package dev.tenon.processor.read.type;

import dev.tenon.processor.report.Rule;
import dev.tenon.processor.report.Site;
import dev.tenon.processor.source.Reading;
import java.util.HashSet;
import java.util.Set;
import javax.lang.model.element.Element;

/** Reports the mistakes in types. One declaration is reached by many paths, and is reported for the first only. */
final class Faults {
    private record Seen(Element element, String message) {}

    private final Reading reading;
    private final Set<Seen> seen = new HashSet<>();

    Faults(Reading reading) {
        this.reading = reading;
    }

    void add(Rule rule, Position at, String message) {
        if (seen.add(new Seen(at.site().element(), message))) {
            reading.report().add(rule, at.site(), at.path() + ": " + message);
        }
    }

    void add(Rule rule, Position at, Site narrower, String message) {
        add(rule, at.at(reading.narrowest(narrower, at.site())), message);
    }
}
