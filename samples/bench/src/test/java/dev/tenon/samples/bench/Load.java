package dev.tenon.samples.bench;

import java.io.IOException;
import java.time.Duration;

/** A running server, and a client that keeps it busy when asked. */
interface Load extends AutoCloseable {
    interface Starter {
        Load start(Contender contender) throws Exception;
    }

    /** Calls for some seconds, in a way that lets the server's compiler work. */
    void warmUp(Work work) throws Exception;

    double callsPerSecond(Work work, Duration span) throws Exception;

    Child server();

    @Override
    void close() throws IOException;
}
