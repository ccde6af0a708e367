package dev.steward.runtime.observability;

import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Counts circuit breakers by state. There may be thousands, so none gets a series of its own. */
@Component
public class BreakerMetrics {
    private final MeterRegistry meters;

    BreakerMetrics(MeterRegistry meters) {
        this.meters = meters;
    }

    public void watch(String party, CircuitBreaker breaker) {
        watchAll(party, () -> Stream.of(breaker));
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
