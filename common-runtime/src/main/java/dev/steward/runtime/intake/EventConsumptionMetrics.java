package dev.steward.runtime.intake;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import org.springframework.transaction.event.TransactionalEventListener;

/**
 * Counts dead letters and stale events. It counts only after the commit, because a batch may be tried several times.
 */
class EventConsumptionMetrics {
    record Parked() {}

    record Stale(int events) {}

    private final Counter parked;
    private final Counter stale;

    EventConsumptionMetrics(MeterRegistry meters) {
        this.parked = Counter.builder("steward.dead.letters")
                .description("Events that this replica has parked")
                .register(meters);
        this.stale = Counter.builder("steward.events.stale")
                .description("Events that were repeats or had been superseded")
                .register(meters);
    }

    @TransactionalEventListener(Parked.class)
    void parked() {
        parked.increment();
    }

    @TransactionalEventListener
    void stale(Stale batch) {
        stale.increment(batch.events());
    }
}
