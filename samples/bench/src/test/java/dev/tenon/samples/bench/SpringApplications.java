package dev.tenon.samples.bench;

import java.util.List;
import java.util.Map;

/** Measures one Spring Boot application over HTTP, on Tenon's starter and on Spring AI's. Both use its Jackson mapper. */
final class SpringApplications {
    private static final String START = "First call, ms";
    private static final String ECHO = "`echo` a second";
    private static final String MANY = "5,000 orders a second";
    private static final int STARTS = 5;

    private SpringApplications() {}

    static void measure(Field field) throws Exception {
        List<Contender> contenders = field.springApplications();
        Table table = new Table("Spring Boot", START, ECHO, MANY, Table.PEAK);
        for (int round = 0; round < STARTS; round++) {
            for (Contender contender : contenders) {
                long spawned = System.nanoTime();
                try (HttpLoad started = HttpLoad.start(contender, 1)) {
                    table.add(contender.name(), START, (started.firstAnswered() - spawned) / 1e6);
                }
            }
        }
        Map<String, Work> works = Map.of(ECHO, Work.ECHO, MANY, Work.orders("orders", 5000));
        Turns.measure(contenders, contender -> HttpLoad.start(contender, 1), works, table);
        System.out.println(table.markdown());
    }
}
