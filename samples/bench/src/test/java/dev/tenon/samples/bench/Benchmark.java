package dev.tenon.samples.bench;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Measures the contenders, and prints the tables of docs/performance.md. */
final class Benchmark {
    private static final int SESSIONS = 7;

    /** Less than a model takes to make its first call. */
    private static final Duration THINKING = Duration.ofSeconds(1);

    private static final String START = "First call, ms";
    private static final String PACED = "Paced, µs";
    private static final String PACED_LATER = "Paced after 1 s, µs";
    private static final String SINGLY = "Singly, a second";
    private static final String BURSTS = "In bursts, a second";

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
        Table table = new Table(revision.date, START, PACED, PACED_LATER, SINGLY, BURSTS, Table.PEAK);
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
        Turns.measure(
                contenders, StdioLoad::start, Map.of(SINGLY, Work.SEARCH, BURSTS, Work.SEARCH.inBurstsOf(16)), table);
        System.out.println(table.markdown());
        return table;
    }

    private static String chart(Table table) {
        return Chart.svg(
                table,
                table.rows().stream().filter(row -> !row.equals("Bare JVM")).toList(),
                List.of(
                        new Chart.Panel(START, "Spawn to first answered call", "ms, less is better"),
                        new Chart.Panel(PACED_LATER, "A call after a pause", "µs, less is better"),
                        new Chart.Panel(Table.PEAK, "Peak memory under load", "MiB, less is better")));
    }

    private static void http(Field field) throws Exception {
        Table table = new Table("`echo` a second", Revision.HANDSHAKE.date, Revision.STATELESS.date);
        for (Revision revision : Revision.values()) {
            Turns.measure(field.http(revision), HttpLoad::start, Map.of(revision.date, Work.ECHO), table);
        }
        System.out.println(table.markdown());
    }
}
