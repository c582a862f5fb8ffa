package dev.tenon.spi;

import dev.tenon.Server;
import dev.tenon.spi.handler.Handlers;
import java.util.List;

/**
 * The base of every generated builder.
 *
 * @param <B> the generated builder
 */
public abstract class ServerBuilder<B extends ServerBuilder<B>> {
    protected ServerBuilder() {}

    /** Returns the server, which builds none of its objects until they are first used. */
    public abstract Server build();

    /**
     * Assembles a server.
     *
     * @param generated the generated class, beside which the catalog lies as {@code <simple name>.json}
     * @param handlers one for each class of the server, in the order that the catalog counts them
     */
    @SuppressWarnings("DoNotCallSuggester")
    protected final Server assemble(Class<?> generated, List<Handlers> handlers) {
        throw new UnsupportedOperationException();
    }
}
