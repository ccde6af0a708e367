package dev.steward.runtime.work;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Times runs by their outcome. Every series exists from the start, so that the first failure shows as a rise. */
final class ReconcileMetrics {
    private final Timer done;
    private final Timer again;
    private final Timer failed;
    private final Timer discarded;

    ReconcileMetrics(MeterRegistry meters) {
        done = timer(meters, "done");
        again = timer(meters, "again");
        failed = timer(meters, "failed");
        discarded = timer(meters, "discarded");
    }

    /** Records one run. {@code committed} is null if the run lost its lease or could not store its outcome. */
    void record(ReconcileOutcome.@Nullable Next committed, Duration time) {
        Timer timer = switch (committed) {
            case ReconcileOutcome.Done _ -> done;
            case ReconcileOutcome.Again _ -> again;
            case ReconcileOutcome.Failed _ -> failed;
            case null -> discarded;
        };
        timer.record(time);
    }

    private static Timer timer(MeterRegistry meters, String outcome) {
        return Timer.builder("steward.reconcile")
                .description("Runs of a key, with their commit")
                .tag("outcome", outcome)
                .serviceLevelObjectives(LongStream.of(10, 50, 250, 1000, 5000, 30_000)
                        .mapToObj(Duration::ofMillis)
                        .toArray(Duration[]::new))
                .register(meters);
    }
}
