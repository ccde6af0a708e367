package dev.steward.runtime.loop;

import static java.util.Comparator.comparing;

import dev.steward.runtime.settings.RuntimeProperties;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.stereotype.Component;

/**
 * Lists the service's long-running parts. One that fails makes the health {@code DEGRADED}, and does not affect
 * liveness or readiness.
 */
@Component("workers")
public class BackgroundWorkerRegistry implements HealthIndicator {
    private final List<BackgroundWorkerStatus> workers = new CopyOnWriteArrayList<>();
    private final MeterRegistry meters;
    private final Clock clock;
    private final RuntimeProperties.Backoff backoff;

    BackgroundWorkerRegistry(MeterRegistry meters, Clock clock, RuntimeProperties properties) {
        this.meters = meters;
        this.clock = clock;
        this.backoff = properties.backoff();
    }

    /** Registers a part that is not a {@link BackgroundWorkerLoop}, and so reports its own status. */
    public BackgroundWorkerStatus add(String name) {
        var worker = new BackgroundWorkerStatus(name, clock);
        workers.add(worker);
        Gauge.builder(
                        "steward.worker.failing",
                        worker,
                        it -> it.snapshot().state() == BackgroundWorkerStatus.State.FAILING ? 1 : 0)
                .tag("worker", name)
                .register(meters);
        FunctionCounter.builder("steward.worker.restarts", worker, it ->
                        (double) it.snapshot().restarts())
                .tag("worker", name)
                .register(meters);
        return worker;
    }

    /** Registers a loop, which the caller starts and stops. */
    public BackgroundWorkerLoop loop(String name, BackgroundWorkerLoop.Step step) {
        return new BackgroundWorkerLoop(add(name), backoff, step);
    }

    public List<BackgroundWorkerStatus.Snapshot> snapshots() {
        return workers.stream()
                .map(BackgroundWorkerStatus::snapshot)
                .sorted(comparing(BackgroundWorkerStatus.Snapshot::name))
                .toList();
    }

    @Override
    public Health health() {
        List<String> failing = snapshots().stream()
                .filter(worker -> worker.state() == BackgroundWorkerStatus.State.FAILING)
                .map(BackgroundWorkerStatus.Snapshot::name)
                .toList();
        return failing.isEmpty()
                ? Health.up().build()
                : Health.status("DEGRADED").withDetail("failing", failing).build();
    }
}
