package dev.tenon.samples.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Measures the contenders in turns, so that noise hits all alike, and prints the tables of docs/performance.md. */
final class Benchmark {
    private static final int START_ROUNDS = 21;
    private static final int LOAD_ROUNDS = 3;

    /** While a JVM still compiles, the second core never sleeps, and calls can be three times as quick as later. */
    private static final int WARM_UPS = 5;

    private static final int TURNS = 8;
    private static final Duration TURN = Duration.ofMillis(250);

    private static final String START = "First call, ms";
    private static final String MEMORY = "Memory then, MiB";
    private static final String ECHO = "`echo` a second";
    private static final String SEARCH = "`search` a second";
    private static final String PEAK = "Peak memory, MiB";

    private Benchmark() {}

    /** Takes the sample's folder, and then the parts to run. */
    public static void main(String[] args) throws Exception {
        Path sample = Path.of(args[0]).toAbsolutePath();
        Field field = new Field(sample);
        for (String part : List.of(args).subList(1, args.length)) {
            switch (part) {
                case "real" -> RealServers.measure(sample);
                case "stdio" -> stdio(field, sample.resolve("target/performance.svg"));
                case "http" -> http(field);
                case "clients" -> ManyClients.measure(field);
                case "tools" -> tools(field, sample.resolve("target/bench.jar"));
                case "size" -> size(field, sample.resolve("target/bench.jar"));
                case "types" -> Roads.measure(field);
                default ->
                    throw new IllegalArgumentException(
                            "The parts are real, stdio, http, clients, tools, size and types, not " + part);
            }
        }
    }

    private static void stdio(Field field, Path chart) throws Exception {
        for (Revision revision : Revision.values()) {
            List<Contender> contenders = field.stdio(revision);
            for (Contender contender : contenders) {
                Answers.requireRight(contender);
            }
            Table table = new Table(revision.date, START, MEMORY, ECHO, SEARCH, PEAK);
            for (int round = 0; round < START_ROUNDS; round++) {
                for (Contender contender : contenders) {
                    FirstCall first = FirstCall.of(contender);
                    table.add(contender.name(), START, first.millis());
                    table.add(contender.name(), MEMORY, first.memory());
                }
            }
            for (int round = 0; round < LOAD_ROUNDS; round++) {
                load(contenders, StdioLoad::start, Map.of(ECHO, Work.ECHO, SEARCH, Work.SEARCH), table);
            }
            System.out.println(table.markdown());
            if (revision == Revision.HANDSHAKE) {
                Files.writeString(chart, chart(table));
            }
        }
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
                table.rows().stream()
                        .filter(row -> !row.equals("Bare JVM") && !row.endsWith("immediate"))
                        .toList(),
                List.of(
                        new Chart.Panel(START, "Spawn to first answered call", "ms, less is better"),
                        new Chart.Panel(PEAK, "Peak memory under load", "MiB, less is better"),
                        new Chart.Panel(ECHO, "Calls of echo", "a second, more is better")));
    }

    private static void http(Field field) throws Exception {
        Table table = new Table("`echo` a second", Revision.HANDSHAKE.date, Revision.STATELESS.date);
        for (int round = 0; round < LOAD_ROUNDS; round++) {
            for (Revision revision : Revision.values()) {
                load(field.http(revision), HttpLoad::start, Map.of(revision.date, Work.ECHO), table);
            }
        }
        System.out.println(table.markdown());
    }

    private static void tools(Field field, Path few) throws Exception {
        Path many = field.manyTools();
        Table table = new Table(START, "3 tools", "500 tools");
        for (Revision revision : Revision.values()) {
            List<Contender> small = field.plainAndInstalled(few, revision);
            List<Contender> large = field.plainAndInstalled(many, revision);
            for (int round = 0; round < START_ROUNDS; round++) {
                for (int i = 0; i < small.size(); i++) {
                    String row = small.get(i).name() + ", " + revision.date;
                    table.add(row, "3 tools", FirstCall.of(small.get(i)).millis());
                    table.add(row, "500 tools", FirstCall.of(large.get(i)).millis());
                }
            }
        }
        System.out.println(table.markdown());
    }

    /** Memory is that of a process's first large call, and time that of later ones. */
    private static void size(Field field, Path jar) throws Exception {
        Table table = new Table("`echo` of", "1 MB", "2 MB", "5 MB", "10 MB");
        for (Contender contender : field.plainAndInstalled(jar, Revision.HANDSHAKE)) {
            for (int megabytes : List.of(1, 2, 5, 10)) {
                Work large = Work.echo("x".repeat(megabytes * 1_000_000));
                try (Child server = new Child(contender.command())) {
                    StdioClient client = new StdioClient(server, contender.revision());
                    client.call(Work.ECHO);
                    double before = server.peakMemory();
                    client.call(large);
                    table.add(
                            contender.name() + ": added memory, MiB", megabytes + " MB", server.peakMemory() - before);
                    for (int call = 0; call < 21; call++) {
                        long start = System.nanoTime();
                        client.call(large);
                        table.add(contender.name() + ": time, ms", megabytes + " MB", millisSince(start));
                    }
                }
            }
        }
        System.out.println(table.markdown());
    }

    private static double millisSince(long start) {
        return (System.nanoTime() - start) / 1e6;
    }

    private record FirstCall(double millis, double memory) {
        static FirstCall of(Contender contender) throws IOException {
            long start = System.nanoTime();
            try (Child server = new Child(contender.command())) {
                new StdioClient(server, contender.revision()).call(Work.ECHO);
                return new FirstCall(millisSince(start), server.peakMemory());
            }
        }
    }
}
