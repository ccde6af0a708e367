package dev.steward.minion.selfrun;

import dev.steward.runtime.loop.WorkerLoop;
import dev.steward.runtime.loop.WorkerRegistry;
import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.SmartLifecycle;

/** Runs the agent's two loops. It takes no step before it has read all that Kafka had. */
final class AgentLifecycle implements SmartLifecycle, HealthIndicator {
    private static final Logger log = LoggerFactory.getLogger(AgentLifecycle.class);

    private final Rounds rounds;
    private final WorkerLoop migration;
    private final WorkerLoop intake;
    private volatile boolean running;

    AgentLifecycle(ModelFeed feed, Rounds rounds, WorkerRegistry workers) {
        this.rounds = rounds;
        this.migration = workers.loop("migration", () -> {
            rounds.run();
            return Duration.ofDays(1);
        });
        this.intake = workers.loop("intake", () -> {
            boolean first = !rounds.hasCaughtUp();
            if (rounds.hear(feed.catchUp())) {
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

    /** The loops cannot be started twice. */
    @Override
    public boolean isPauseable() {
        return false;
    }

    @Override
    public Health health() {
        return rounds.hasCaughtUp()
                ? Health.up().build()
                : Health.outOfService().withDetail("waitingFor", "Kafka").build();
    }
}
