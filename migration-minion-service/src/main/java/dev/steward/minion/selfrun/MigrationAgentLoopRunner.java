package dev.steward.minion.selfrun;

import dev.steward.runtime.loop.BackgroundWorkerLoop;
import dev.steward.runtime.loop.BackgroundWorkerRegistry;
import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.SmartLifecycle;

/**
 * Runs the agent's two loops: one reads events, and one reconciles. No step is taken until all earlier events are read.
 */
final class MigrationAgentLoopRunner implements SmartLifecycle, HealthIndicator {
    private static final Logger log = LoggerFactory.getLogger(MigrationAgentLoopRunner.class);

    private final MigrationAgentReconciler reconciler;
    private final BackgroundWorkerLoop migration;
    private final BackgroundWorkerLoop intake;
    private volatile boolean running;

    MigrationAgentLoopRunner(
            MigrationEventReader eventReader, MigrationAgentReconciler reconciler, BackgroundWorkerRegistry workers) {
        this.reconciler = reconciler;
        this.migration = workers.loop("migration", () -> {
            reconciler.reconcile();
            return Duration.ofDays(1);
        });
        this.intake = workers.loop("intake", () -> {
            boolean first = !reconciler.hasCaughtUp();
            if (reconciler.update(eventReader.catchUp())) {
                migration.signal();
            }
            if (first) {
                log.info("Caught up and working");
            }
            return Duration.ZERO;
        });
    }

    @Override
    public void start() {
        running = true;
        migration.start();
        intake.start();
    }

    @Override
    public void stop() {
        running = false;
        intake.stop();
        migration.stop();
    }

    @Override
    public boolean isRunning() {
        return running;
    }

    /** Returns false, because the loops cannot be started twice. */
    @Override
    public boolean isPauseable() {
        return false;
    }

    @Override
    public Health health() {
        return reconciler.hasCaughtUp()
                ? Health.up().build()
                : Health.outOfService().withDetail("waitingFor", "Kafka").build();
    }
}
