package dev.tenon.opentelemetry;

import static java.util.Objects.requireNonNull;

import dev.tenon.spi.json.JsonObject;
import dev.tenon.spi.protocol.ProtocolException;
import dev.tenon.spi.protocol.RequestObserver;
import dev.tenon.spi.protocol.SemanticConventions;
import io.opentelemetry.api.OpenTelemetry;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.common.AttributesBuilder;
import io.opentelemetry.api.metrics.DoubleHistogram;
import io.opentelemetry.api.metrics.Meter;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanBuilder;
import io.opentelemetry.api.trace.SpanContext;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.api.trace.Tracer;
import io.opentelemetry.context.Context;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives each request of one server a span, and records how long it took. */
final class TelemetryObserver implements RequestObserver {
    private static final String SCOPE = "dev.tenon";
    private static final List<Double> DURATION_BUCKETS =
            List.of(0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0, 2.0, 5.0, 10.0, 30.0, 60.0, 120.0, 300.0);

    private final Tracer tracer;
    private final Meter meter;
    private final DoubleHistogram durations;
    private final ParentContext parents;
    private volatile @Nullable SemanticConventions conventions;

    TelemetryObserver(OpenTelemetry openTelemetry) {
        this.tracer = openTelemetry.getTracer(SCOPE);
        this.meter = openTelemetry.getMeter(SCOPE);
        this.durations = meter.histogramBuilder("mcp.server.operation.duration")
                .setDescription("The time from a request's arrival to its answer.")
                .setUnit("s")
                .setExplicitBucketBoundariesAdvice(DURATION_BUCKETS)
                .build();
        this.parents = new ParentContext(openTelemetry.getPropagators().getTextMapPropagator());
    }

    @Override
    public AutoCloseable observeServer(ObservedServer server) {
        conventions = new SemanticConventions(server);
        return CallInstruments.register(meter, server);
    }

    @Override
    public Observation begin(ObservedRequest request) {
        long start = System.nanoTime();
        SemanticConventions described = requireNonNull(conventions);
        Map<String, String> shared = described.ofRequest(request);
        Context parent = parents.of(request);
        SpanBuilder span = tracer.spanBuilder(SemanticConventions.spanName(shared))
                .setSpanKind(SpanKind.SERVER)
                .setParent(parent)
                .setAllAttributes(attributesOf(shared))
                .setAllAttributes(attributesOf(described.ofSpanOnly(request)));
        SpanContext transport = Span.current().getSpanContext();
        if (transport.isValid() && !transport.equals(Span.fromContext(parent).getSpanContext())) {
            span.addLink(transport);
        }
        return new Operation(parent.with(span.startSpan()), shared, start);
    }

    private static Attributes attributesOf(Map<String, String> values) {
        AttributesBuilder attributes = Attributes.builder();
        values.forEach(attributes::put);
        return attributes.build();
    }

    private final class Operation implements Observation {
        private final Context context;
        private final Map<String, String> attributes;
        private final long start;

        Operation(Context context, Map<String, String> attributes, long start) {
            this.context = context;
            this.attributes = attributes;
            this.start = start;
        }

        @Override
        public void run(Runnable work) {
            context.wrap(work).run();
        }

        @Override
        public void end(@Nullable JsonObject result, @Nullable ProtocolException error) {
            Map<String, String> outcome = SemanticConventions.ofOutcome(attributes, result, error);
            durations.record(
                    (System.nanoTime() - start) / 1e9,
                    attributesOf(attributes).toBuilder()
                            .putAll(attributesOf(outcome))
                            .build(),
                    context);
            Span span = Span.fromContext(context).setAllAttributes(attributesOf(outcome));
            if (outcome.containsKey(SemanticConventions.ERROR_TYPE)) {
                // Without the error's message, which may quote an argument.
                span.setStatus(StatusCode.ERROR);
            }
            span.end();
        }
    }
}
