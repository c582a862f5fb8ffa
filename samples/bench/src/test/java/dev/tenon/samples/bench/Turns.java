package dev.tenon.samples.bench;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Measures servers under load in turns, so that noise hits all alike. */
final class Turns {
    /** While a JVM still compiles, the second core never sleeps, and calls can be three times as quick as later. */
    private static final int WARM_UPS = 5;

    private static final int TURNS = 11;
    private static final Duration TURN = Duration.ofMillis(250);

    private Turns() {}

    /** Warms each server up, and then gives them short turns, since a machine's speed drifts within seconds. */
    static void measure(List<Contender> contenders, Load.Starter starter, Map<String, Work> byColumn, Table table)
            throws Exception {
        Map<String, Work> works = new TreeMap<>(byColumn);
        Map<String, Load> loads = new LinkedHashMap<>();
        try {
            for (Contender contender : contenders) {
                loads.put(contender.name(), starter.start(contender));
            }
            // In turns too, or Jetty would close the connections of a server that waits.
            for (int warmUp = 0; warmUp < WARM_UPS; warmUp++) {
                for (Load load : loads.values()) {
                    for (Work work : works.values()) {
                        load.warmUp(work);
                    }
                }
            }
            for (int turn = 0; turn < TURNS; turn++) {
                for (var work : works.entrySet()) {
                    for (var load : loads.entrySet()) {
                        table.add(load.getKey(), work.getKey(), load.getValue().callsPerSecond(work.getValue(), TURN));
                    }
                }
            }
            for (var load : loads.entrySet()) {
                table.add(load.getKey(), Table.PEAK, load.getValue().server().peakMemory());
            }
        } finally {
            for (Load load : loads.values()) {
                load.close();
            }
        }
    }
}
