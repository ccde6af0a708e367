package dev.steward.runtime.observability;

import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.circuitbreaker.CircuitBreakerRegistry;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Counts circuit breakers by state, as {@code steward.breakers}. Resilience4j's own metrics have several series for
 * each breaker in its registry. Where there may be thousands of breakers, keep them out of the registry and count them
 * only here.
 */
public class CircuitBreakerMetrics {
    private final MeterRegistry meters;

    CircuitBreakerMetrics(MeterRegistry meters, CircuitBreakerRegistry registry) {
        this.meters = meters;
        if (registry.getConfiguration("kubernetes").isPresent()) {
            watchAll("cluster", () -> registry.find("kubernetes").stream());
        }
    }

    public void watchAll(String party, Supplier<Stream<CircuitBreaker>> breakers) {
        for (var state :
                List.of(CircuitBreaker.State.CLOSED, CircuitBreaker.State.OPEN, CircuitBreaker.State.HALF_OPEN)) {
            Gauge.builder(
                            "steward.breakers",
                            () -> breakers.get()
                                    .filter(breaker -> breaker.getState() == state)
                                    .count())
                    .tags("party", party, "state", state.name().toLowerCase(Locale.ROOT))
                    .register(meters);
        }
    }
}
