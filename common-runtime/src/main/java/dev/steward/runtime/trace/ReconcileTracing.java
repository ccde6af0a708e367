package dev.steward.runtime.trace;

import io.micrometer.tracing.Span;
import io.micrometer.tracing.Tracer;
import io.micrometer.tracing.propagation.Propagator;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Continues the trace of an event in the runs that it causes. A run without a traced event gets no span. */
public class ReconcileTracing {
    public static final String HEADER = "traceparent";

    private final Tracer tracer;
    private final Propagator propagator;

    ReconcileTracing(Tracer tracer, Propagator propagator) {
        this.tracer = tracer;
        this.propagator = propagator;
    }

    public void inSpan(@Nullable String traceparent, String key, Runnable work) {
        if (traceparent == null) {
            work.run();
            return;
        }
        Span span = propagator
                .extract(Map.of(HEADER, traceparent), Map::get)
                .name("reconcile")
                .tag("steward.key", key)
                .start();
        try (var _ = tracer.withSpan(span)) {
            work.run();
        } finally {
            span.end();
        }
    }

    /** Returns the W3C {@code traceparent} of this thread's span, or null if there is no span. */
    public @Nullable String traceparent() {
        Span span = tracer.currentSpan();
        var fields = new HashMap<String, String>();
        if (span != null) {
            propagator.inject(span.context(), fields, (_, name, value) -> fields.put(name, value));
        }
        return fields.get(HEADER);
    }
}
