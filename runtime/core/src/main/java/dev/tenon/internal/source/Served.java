package dev.tenon.internal.source;

import dev.tenon.Definition;
import dev.tenon.spi.protocol.ClientProfile;
import dev.tenon.spi.protocol.ProtocolRequest;
import dev.tenon.spi.protocol.Sender;
import java.util.List;
import java.util.Map;

/** A definition, together with the code that serves it. */
public interface Served {
    Definition definition();

    CallLimits limits();

    /** Whether another framework's annotation declares it, so that its JSON keeps that framework's names and forms. */
    boolean isForeign();

    /** What a request names it by: its name, or the URI or URI template that it was declared with. */
    default String key() {
        return definition().name();
    }

    /** What a {@link dev.tenon.Visibility} is asked about. It must allow them all. */
    default List<Definition> judgedAs() {
        return List.of(definition());
    }

    /** Whether it is a view, or a tool for views alone. Any client may use one, but others could make nothing of it. */
    default boolean needsViews() {
        return false;
    }

    /** Whether it is in the list that answers this request. The command line shows an author everything. */
    default boolean isListedFor(ProtocolRequest request) {
        return !needsViews()
                || request.client().extensions().contains(ClientProfile.APPS)
                || request.exchange().sender().channel() == Sender.Channel.COMMAND_LINE;
    }

    /** What suggests values for each of its arguments or variables. */
    default Map<String, CompletionSource> completions() {
        return Map.of();
    }
}
