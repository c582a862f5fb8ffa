package dev.tenon.samples.bench;

import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A tool call.
 *
 * @param proof text that only a right answer holds, which is quick enough to look for in every one
 * @param together how many a client on stdio sends before it reads their answers
 */
record Work(String tool, String arguments, String proof, int together) {
    static final Work ECHO = echo("hello");
    static final Work SEARCH = search(50);

    Work(String tool, String arguments, String proof) {
        this(tool, arguments, proof, 1);
    }

    static Work echo(String text) {
        return new Work("echo", "{\"text\":\"" + text + "\"}", text.substring(0, Math.min(text.length(), 20)));
    }

    static Work search(int limit) {
        return new Work("search", """
                {"query":{"text":"copper","limit":%d,"tags":["a","b"],"sort":"ASC"}}""".formatted(limit), "item-" + (limit - 1));
    }

    /** Beans with six properties, which the tool returns. */
    static Work orders(String tool, int count) {
        String orders = IntStream.rangeClosed(1, count)
                .mapToObj(id -> """
                        {"id":%d,"customerName":"customer-%<d","count":2,"placedAt":"2026-01-31T09:30:00Z","tags":["a","b"],"sort":"ASC"}""".formatted(id))
                .collect(Collectors.joining(","));
        return new Work(tool, "{\"orders\":[" + orders + "]}", "customer-" + count);
    }

    Work inBurstsOf(int calls) {
        return new Work(tool, arguments, proof, calls);
    }

    void check(String reply) {
        require(reply, proof);
    }

    static void require(String reply, String proof) {
        if (!reply.contains(proof)) {
            throw new IllegalStateException("Expected " + proof + " in " + reply);
        }
    }
}
