package dev.tenon.samples.bench;

import java.io.IOException;
import java.time.Duration;

/**
 * A short session, as a model has it: a first call, and then calls with a pause before each.
 *
 * @param firstMillis from the spawn to the answer of the first call, less any wait before that call
 * @param pacedMicros the mean time of the calls after it
 */
record PacedCalls(double firstMillis, double pacedMicros) {
    private static final int CALLS = 100;
    private static final Duration PAUSE = Duration.ofMillis(5);

    /** Waits for {@code thinking} between the list of tools and the first call. */
    static PacedCalls measure(Contender contender, Duration thinking) throws IOException, InterruptedException {
        long spawned = System.nanoTime();
        try (Child server = new Child(contender.command())) {
            StdioClient client = new StdioClient(server, contender.revision());
            long opening = System.nanoTime() - spawned;
            long first = timeAfter(thinking, client, Work.ECHO);
            long paced = 0;
            for (int call = 0; call < CALLS; call++) {
                paced += timeAfter(PAUSE, client, Work.SEARCH);
            }
            return new PacedCalls((opening + first) / 1e6, paced / 1e3 / CALLS);
        }
    }

    private static long timeAfter(Duration pause, StdioClient client, Work work)
            throws IOException, InterruptedException {
        Thread.sleep(pause.toMillis());
        long start = System.nanoTime();
        client.call(work);
        return System.nanoTime() - start;
    }
}
