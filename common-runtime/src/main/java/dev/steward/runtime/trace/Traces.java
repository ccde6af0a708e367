package dev.steward.runtime.trace;

import io.micrometer.tracing.Span;
import io.micrometer.tracing.Tracer;
import io.micrometer.tracing.propagation.Propagator;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Continues the traces of events. A run that no traced event has led to gets no span. */
@Component
public class Traces {
    public static final String HEADER = "traceparent";

    private final Tracer tracer;
    private final Propagator propagator;

    Traces(Tracer tracer, Propagator propagator) {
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

    /** The context of this thread's span, if it has one. */
    public @Nullable String traceparent() {
        Span span = tracer.currentSpan();
        var fields = new HashMap<String, String>();
        if (span != null) {
            propagator.inject(span.context(), fields, (_, name, value) -> fields.put(name, value));
        }
        return fields.get(HEADER);
    }
}
