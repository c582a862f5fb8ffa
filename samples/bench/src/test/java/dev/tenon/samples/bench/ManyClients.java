package dev.tenon.samples.bench;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;

/** Has 1,000 HTTP clients call a tool that takes 100 ms, so that no server can answer more than 10,000 calls a second. */
final class ManyClients {
    private static final int CLIENTS = 1000;
    private static final int SPARE_THREADS = 100;
    private static final int ROUNDS = 3;
    private static final Duration WARM_UP = Duration.ofSeconds(20);
    private static final Duration SPAN = Duration.ofSeconds(5);
    private static final Work SLOW = new Work("slow", "{}", "rested");
    private static final String RATE = "Calls a second";
    private static final String MEDIAN = "Median, ms";
    private static final String TAIL = "99th percentile, ms";

    private ManyClients() {}

    /** Measures Tenon and its peers on this JDK, and Tenon on the one in {@code OTHER_JDK} if that is set. */
    static void measure(Field field) throws Exception {
        Path jar = field.withMembers("slow", """
                /** Takes a moment. */
                @McpTool(readOnly = true) String slow() throws InterruptedException { Thread.sleep(100); return "rested"; }
                """);
        Table table = new Table("1,000 clients", RATE, MEDIAN, TAIL, Table.PEAK);
        for (String java : Field.javas()) {
            for (Revision revision : Revision.values()) {
                List<String> command = Field.java(jar, "--transport", "streamable-http", "--port");
                command.set(0, java);
                measure(new Contender("Tenon, " + Field.jdkOf(java) + ", " + revision.date, revision, command), table);
            }
        }
        // A peer's own pool has 200 threads, which can answer 2,000 calls a second.
        for (Contender peer : field.httpPeers(CLIENTS + SPARE_THREADS)) {
            measure(peer, table);
        }
        System.out.println(table.markdown());
    }

    private static void measure(Contender contender, Table table) throws Exception {
        try (HttpLoad load = HttpLoad.start(contender, CLIENTS)) {
            load.millisOfEachCall(SLOW, WARM_UP);
            for (int round = 0; round < ROUNDS; round++) {
                long start = System.nanoTime();
                double[] millis = load.millisOfEachCall(SLOW, SPAN);
                table.add(contender.name(), RATE, millis.length * 1e9 / (System.nanoTime() - start));
                Arrays.sort(millis);
                table.add(contender.name(), MEDIAN, millis[millis.length / 2]);
                table.add(contender.name(), TAIL, millis[millis.length * 99 / 100]);
            }
            table.add(contender.name(), Table.PEAK, load.server().peakMemory());
        }
    }
}
