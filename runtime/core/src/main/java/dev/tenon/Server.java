package dev.tenon;

import java.util.List;

/** A built server. Get one from the builder that the processor writes for an {@link McpServer} class. */
public interface Server extends AutoCloseable {
    /** Runs the command line, which serves when there are no arguments, and then ends the process. */
    void run(String... args);

    /**
     * Starts serving in the background. On stdio it takes over the standard streams and the logs as {@link #run} does;
     * on HTTP it leaves them alone. When a stdio client leaves, the server closes, but the process goes on. Only an error
     * that a stdio server cannot survive ends the process, with the exit code 1.
     */
    void start();

    /** Returns a view of this server that Tenon's other modules work with, or throws if it has none of that type. */
    <T> T unwrap(Class<T> type);

    /** Every declared tool, prompt, resource and resource template, also those that a {@link Visibility} hides. */
    List<Definition> definitions();

    /** Sends change notices from outside a call. */
    Changes changes();

    /** Checks the links that this server's {@link Question#page pages} are opened with. */
    PageLinks pageLinks();

    /** Stops serving, and closes the objects that Tenon built or got from a supplier. */
    @Override
    void close();
}
