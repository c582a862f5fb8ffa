package dev.tenon.samples.bench;

import java.util.ArrayList;
import java.util.List;

/** A server, as it is started and spoken to. */
record Contender(String name, Revision revision, List<String> command) {
    /** Returns the same Java server with one more JVM option. */
    Contender withOption(String option) {
        List<String> longer = new ArrayList<>(command);
        longer.add(1, option);
        return new Contender(name, revision, longer);
    }

    Contender withNameSuffix(String suffix) {
        return new Contender(name + suffix, revision, command);
    }
}
