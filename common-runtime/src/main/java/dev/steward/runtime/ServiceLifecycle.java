package dev.steward.runtime;

import dev.steward.events.Topic;
import dev.steward.runtime.intake.EventHandler;
import dev.steward.runtime.intake.Expiry;
import dev.steward.runtime.intake.Intake;
import dev.steward.runtime.loop.FatalErrors;
import dev.steward.runtime.loop.WorkerLoop;
import dev.steward.runtime.loop.WorkerRegistry;
import dev.steward.runtime.observability.Backlogs;
import dev.steward.runtime.outbox.Relay;
import dev.steward.runtime.outbox.Republisher;
import dev.steward.runtime.topics.TopicAdmin;
import dev.steward.runtime.work.Reconciler;
import dev.steward.runtime.work.Runners;
import dev.steward.runtime.work.WakeBuffer;
import java.time.Duration;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.SmartLifecycle;
import org.springframework.stereotype.Component;

/**
 * Starts the runtime's parts in order, in the background, waiting for Kafka as long as it takes. No key runs before
 * intake has caught up, so a service never acts on an old wish that a newer event has withdrawn.
 */
@Component("runtime")
class ServiceLifecycle implements SmartLifecycle, HealthIndicator {
    private static final Logger log = LoggerFactory.getLogger(ServiceLifecycle.class);

    private final TopicAdmin topics;
    private final Set<Topic> used = EnumSet.of(Topic.DEAD_LETTERS);
    private final Intake intake;
    private final Expiry expiry;
    private final Runners runners;
    private final WakeBuffer wakes;
    private final Relay relay;
    private final Republisher republisher;
    private final Backlogs backlogs;
    private final ApplicationEventPublisher events;
    private final WorkerLoop startup;
    private volatile boolean running;
    private volatile @Nullable String waitingFor = "Kafka";

    ServiceLifecycle(
            TopicAdmin topics,
            EventHandler inbox,
            Reconciler reconciler,
            Intake intake,
            Expiry expiry,
            Runners runners,
            WakeBuffer wakes,
            Relay relay,
            Republisher republisher,
            Backlogs backlogs,
            ApplicationEventPublisher events,
            WorkerRegistry workers) {
        this.topics = topics;
        this.intake = intake;
        this.expiry = expiry;
        this.runners = runners;
        this.wakes = wakes;
        this.relay = relay;
        this.republisher = republisher;
        this.backlogs = backlogs;
        this.events = events;
        this.startup = workers.loop("startup", this::startUp);
        used.addAll(inbox.reads());
        used.addAll(reconciler.publishes());
    }

    @Override
    public void start() {
        FatalErrors.watchAllThreads();
        running = true;
        wakes.start();
        backlogs.start();
        startup.start();
    }

    private Duration startUp() throws ExecutionException, InterruptedException {
        if (waitingFor != null) {
            topics.create(used);
            republisher.check();
            relay.start();
            intake.start();
            waitingFor = "intake to catch up";
            intake.awaitCaughtUp();
            runners.start();
            expiry.start();
            events.publishEvent(new IntakeCaughtUp());
            waitingFor = null;
            log.info("Caught up and working");
        }
        return Duration.ofDays(1);
    }

    @Override
    public void stop() {
        running = false;
        startup.stop();
        intake.stop();
        expiry.stop();
        runners.stop();
        wakes.stop();
        relay.stop();
        backlogs.stop();
    }

    @Override
    public boolean isRunning() {
        return running;
    }

    /** The parts' threads cannot be started twice. */
    @Override
    public boolean isPauseable() {
        return false;
    }

    @Override
    public Health health() {
        return Optional.ofNullable(waitingFor)
                .or(intake::waitingFor)
                .map(awaited -> Health.outOfService().withDetail("waitingFor", awaited))
                .orElseGet(Health::up)
                .build();
    }
}
