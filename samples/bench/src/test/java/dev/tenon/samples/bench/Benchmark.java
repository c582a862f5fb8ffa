package dev.tenon.samples.bench;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Measures the contenders in turns, so that noise hits all alike, and prints the tables of docs/performance.md. */
final class Benchmark {
    private static final int SESSIONS = 7;

    /** Less than a model takes to make its first call. */
    private static final Duration THINKING = Duration.ofSeconds(1);

    /** While a JVM still compiles, the second core never sleeps, and calls can be three times as quick as later. */
    private static final int WARM_UPS = 5;

    private static final int TURNS = 11;
    private static final Duration TURN = Duration.ofMillis(250);

    private static final String START = "First call, ms";
    private static final String PACED = "Paced, µs";
    private static final String PACED_LATER = "Paced after 1 s, µs";
    private static final String SINGLY = "Singly, a second";
    private static final String BURSTS = "In bursts, a second";
    private static final String PEAK = "Peak memory, MiB";

    private Benchmark() {}

    /** Takes the sample's folder, and then the parts to run. */
    public static void main(String[] args) throws Exception {
        Path sample = Path.of(args[0]).toAbsolutePath();
        Field field = new Field(sample);
        for (String part : List.of(args).subList(1, args.length)) {
            switch (part) {
                case "real" -> RealServers.measure(sample);
                case "stdio" ->
                    Files.writeString(
                            sample.resolve("target/performance.svg"), chart(stdio(field, Revision.HANDSHAKE)));
                case "stateless" -> stdio(field, Revision.STATELESS);
                case "http" -> http(field);
                case "clients" -> ManyClients.measure(field);
                case "spring" -> SpringApplications.measure(field);
                case "features" -> Features.measure(sample);
                default ->
                    throw new IllegalArgumentException(
                            "The parts are real, stdio, stateless, http, clients, spring and features, not " + part);
            }
        }
    }

    private static Table stdio(Field field, Revision revision) throws Exception {
        List<Contender> contenders = field.stdio(revision);
        for (Contender contender : contenders) {
            Answers.requireRight(contender);
        }
        Table table = new Table(revision.date, START, PACED, PACED_LATER, SINGLY, BURSTS, PEAK);
        for (int round = 0; round < SESSIONS; round++) {
            for (Contender contender : contenders) {
                PacedCalls atOnce = PacedCalls.measure(contender, Duration.ZERO);
                table.add(contender.name(), START, atOnce.firstMillis());
                table.add(contender.name(), PACED, atOnce.pacedMicros());
                table.add(
                        contender.name(),
                        PACED_LATER,
                        PacedCalls.measure(contender, THINKING).pacedMicros());
            }
        }
        load(contenders, StdioLoad::start, Map.of(SINGLY, Work.SEARCH, BURSTS, Work.SEARCH.inBurstsOf(16)), table);
        System.out.println(table.markdown());
        return table;
    }

    /** Warms each server up, and then gives them short turns, since a machine's speed drifts within seconds. */
    private static void load(List<Contender> contenders, Load.Starter starter, Map<String, Work> byColumn, Table table)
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
                table.add(load.getKey(), PEAK, load.getValue().server().peakMemory());
            }
        } finally {
            for (Load load : loads.values()) {
                load.close();
            }
        }
    }

    private static String chart(Table table) {
        return Chart.svg(
                table,
                table.rows().stream().filter(row -> !row.equals("Bare JVM")).toList(),
                List.of(
                        new Chart.Panel(START, "Spawn to first answered call", "ms, less is better"),
                        new Chart.Panel(PACED_LATER, "A call after a pause", "µs, less is better"),
                        new Chart.Panel(PEAK, "Peak memory under load", "MiB, less is better")));
    }

    private static void http(Field field) throws Exception {
        Table table = new Table("`echo` a second", Revision.HANDSHAKE.date, Revision.STATELESS.date);
        for (Revision revision : Revision.values()) {
            load(field.http(revision), HttpLoad::start, Map.of(revision.date, Work.ECHO), table);
        }
        System.out.println(table.markdown());
    }
}
