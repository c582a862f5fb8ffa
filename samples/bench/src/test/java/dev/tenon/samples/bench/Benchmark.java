package dev.tenon.samples.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** Measures the contenders in turns, so that noise hits all alike, and prints the tables of docs/performance.md. */
final class Benchmark {
    private static final int START_ROUNDS = 9;
    private static final int LOAD_ROUNDS = 3;
    private static final Duration WARM_UP = Duration.ofSeconds(3);
    private static final Duration HTTP_WARM_UP = Duration.ofSeconds(15);
    private static final Duration SPAN = Duration.ofSeconds(1);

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
                case "stdio" -> stdio(field, sample.resolve("target/performance.svg"));
                case "http" -> http(field);
                case "tools" -> tools(field, sample.resolve("target/bench.jar"));
                case "size" -> size(field, sample.resolve("target/bench.jar"));
                default -> throw new IllegalArgumentException("The parts are stdio, http, tools and size, not " + part);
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
                    run(contender, table, round < LOAD_ROUNDS);
                }
            }
            System.out.println(table.markdown());
            if (revision == Revision.HANDSHAKE) {
                Files.writeString(chart, chart(table));
            }
        }
    }

    private static void run(Contender contender, Table table, boolean underLoad) throws IOException {
        long start = System.nanoTime();
        try (Child server = new Child(contender.command())) {
            StdioClient client = new StdioClient(server, contender.revision());
            client.call(Work.ECHO);
            table.add(contender.name(), START, millisSince(start));
            table.add(contender.name(), MEMORY, server.peakMemory());
            if (underLoad) {
                client.callsPerSecond(Work.ECHO, WARM_UP);
                table.add(contender.name(), ECHO, client.callsPerSecond(Work.ECHO, SPAN));
                client.callsPerSecond(Work.SEARCH, WARM_UP);
                table.add(contender.name(), SEARCH, client.callsPerSecond(Work.SEARCH, SPAN));
                table.add(contender.name(), PEAK, server.peakMemory());
            }
        }
    }

    private static String chart(Table table) {
        return Chart.svg(
                table,
                table.rows().stream().filter(row -> !row.equals("Bare JVM")).toList(),
                List.of(
                        new Chart.Panel(START, "Spawn to first answered call", "ms, less is better"),
                        new Chart.Panel(PEAK, "Peak memory under load", "MiB, less is better"),
                        new Chart.Panel(ECHO, "Calls of echo", "a second, more is better")));
    }

    private static void http(Field field) throws Exception {
        Table table = new Table("`echo` a second", Revision.HANDSHAKE.date, Revision.STATELESS.date);
        for (int round = 0; round < LOAD_ROUNDS; round++) {
            for (Revision revision : Revision.values()) {
                for (Contender contender : field.http(revision)) {
                    table.add(
                            contender.name(),
                            revision.date,
                            HttpLoad.callsPerSecond(contender, HTTP_WARM_UP, SPAN.multipliedBy(2)));
                }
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
                    table.add(row, "3 tools", firstCall(small.get(i)));
                    table.add(row, "500 tools", firstCall(large.get(i)));
                }
            }
        }
        System.out.println(table.markdown());
    }

    private static double firstCall(Contender contender) throws IOException {
        Table table = new Table("");
        run(contender, table, false);
        return table.median(contender.name(), START);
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
}
