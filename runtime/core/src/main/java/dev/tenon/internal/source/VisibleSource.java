package dev.tenon.internal.source;

import dev.tenon.Caller;
import dev.tenon.Visibility;
import java.util.List;
import java.util.Optional;

/** Shows each caller only what every {@link Visibility} allows. */
public final class VisibleSource<T extends Served> implements Source<T> {
    private final Source<T> all;
    private final List<Visibility> rules;

    private VisibleSource(Source<T> all, List<Visibility> rules) {
        this.all = all;
        this.rules = rules;
    }

    /** Returns the source itself when there is no rule. */
    public static <T extends Served> Source<T> of(Source<T> all, List<Visibility> rules) {
        return rules.isEmpty() ? all : new VisibleSource<>(all, rules);
    }

    @Override
    public List<T> list(Caller caller) {
        return all.list(caller).stream().filter(each -> isVisible(each, caller)).toList();
    }

    /** A hidden resource does not leave its URI to a wider template, whose method might serve the same contents. */
    @Override
    public Optional<T> find(String name, Caller caller) {
        return all.find(name, caller).filter(found -> isVisible(found, caller));
    }

    @Override
    public boolean varies() {
        return true;
    }

    private boolean isVisible(T served, Caller caller) {
        return served.judgedAs().stream()
                .allMatch(definition -> rules.stream().allMatch(rule -> rule.isVisible(definition, caller)));
    }
}
