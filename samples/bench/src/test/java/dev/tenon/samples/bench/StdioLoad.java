package dev.tenon.samples.bench;

import java.io.IOException;
import java.time.Duration;

/** Sends each call, or burst of calls, as soon as the last is answered. */
record StdioLoad(Child server, StdioClient client) implements Load {
    private static final Duration WARM_UP = Duration.ofMillis(1200);

    static StdioLoad start(Contender contender) throws IOException {
        Child server = new Child(contender.command());
        return new StdioLoad(server, new StdioClient(server, contender.revision()));
    }

    @Override
    public void warmUp(Work work) throws IOException {
        callsPerSecond(work, WARM_UP);
    }

    @Override
    public double callsPerSecond(Work work, Duration span) throws IOException {
        long start = System.nanoTime();
        long calls = 0;
        for (; System.nanoTime() - start < span.toNanos(); calls += work.together()) {
            client.call(work);
        }
        return calls * 1e9 / (System.nanoTime() - start);
    }

    @Override
    public void close() {
        server.close();
    }
}
