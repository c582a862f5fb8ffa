package dev.tenon.spring.internal;

import static java.util.Objects.requireNonNull;

import dev.tenon.spi.json.JsonObject;
import dev.tenon.spi.protocol.ProtocolException;
import dev.tenon.spi.protocol.RequestObserver;
import dev.tenon.spi.protocol.SemanticConventions;
import io.micrometer.observation.ObservationRegistry;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes each request a Micrometer observation, inside that of its HTTP request. */
final class MicrometerObserver implements RequestObserver {
    private static final String NAME = "mcp.server.operation";

    /** Prometheus wants the same keys on every value of a meter. */
    private static final List<String> KEYS = List.of(
            SemanticConventions.METHOD,
            SemanticConventions.TOOL,
            SemanticConventions.PROMPT,
            SemanticConventions.VERSION,
            SemanticConventions.ERROR_TYPE);

    private final ObservationRegistry registry;
    private volatile @Nullable SemanticConventions conventions;

    MicrometerObserver(ObservationRegistry registry) {
        this.registry = registry;
    }

    @Override
    public AutoCloseable observeServer(ObservedServer server) {
        conventions = new SemanticConventions(server);
        return () -> {};
    }

    @Override
    public Observation begin(ObservedRequest request) {
        SemanticConventions described = requireNonNull(conventions);
        Map<String, String> attributes = described.ofRequest(request);
        var observation = io.micrometer.observation.Observation.createNotStarted(NAME, registry)
                .contextualName(SemanticConventions.spanName(attributes));
        KEYS.forEach(key -> observation.lowCardinalityKeyValue(key, attributes.getOrDefault(key, "none")));
        described.ofSpanOnly(request).forEach(observation::highCardinalityKeyValue);
        observation.start();
        return new Observation() {
            @Override
            public void run(Runnable work) {
                observation.scoped(work);
            }

            @Override
            public void end(@Nullable JsonObject result, @Nullable ProtocolException error) {
                String type = SemanticConventions.ofOutcome(attributes, result, error)
                        .getOrDefault(SemanticConventions.ERROR_TYPE, "none");
                observation
                        .lowCardinalityKeyValue(SemanticConventions.ERROR_TYPE, type)
                        .stop();
            }
        };
    }
}
