package dev.tenon.samples.bench;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Measures one Spring Boot application over HTTP, on Tenon's starter and on Spring AI's. Both use its Jackson mapper. */
final class SpringApplications {
    private static final String START = "First call, ms";
    private static final String ECHO = "`echo` a second";
    private static final String MANY = "5,000 orders a second";
    private static final String PEAK = "Peak memory, MiB";
    private static final int STARTS = 5;
    private static final int WARM_UPS = 12;
    private static final int TURNS = 15;
    private static final Duration TURN = Duration.ofMillis(400);

    private SpringApplications() {}

    static void measure(Field field) throws Exception {
        List<Contender> contenders = field.springApplications();
        Table table = new Table("Spring Boot", START, ECHO, MANY, PEAK);
        for (int round = 0; round < STARTS; round++) {
            for (Contender contender : contenders) {
                long spawned = System.nanoTime();
                try (HttpLoad started = HttpLoad.start(contender, 1)) {
                    table.add(contender.name(), START, (started.firstAnswered() - spawned) / 1e6);
                }
            }
        }
        Map<String, Work> works = Map.of(ECHO, Work.ECHO, MANY, Work.orders("orders", 5000));
        List<HttpLoad> loads = new ArrayList<>();
        try {
            for (Contender contender : contenders) {
                loads.add(HttpLoad.start(contender, 1));
            }
            for (int turn = -WARM_UPS; turn < TURNS; turn++) {
                for (int i = 0; i < loads.size(); i++) {
                    for (var work : works.entrySet()) {
                        double rate = loads.get(i).callsPerSecond(work.getValue(), TURN);
                        if (turn >= 0) {
                            table.add(contenders.get(i).name(), work.getKey(), rate);
                        }
                    }
                }
            }
            for (int i = 0; i < loads.size(); i++) {
                table.add(contenders.get(i).name(), PEAK, loads.get(i).server().peakMemory());
            }
        } finally {
            for (HttpLoad load : loads) {
                load.close();
            }
        }
        System.out.println(table.markdown());
    }
}
