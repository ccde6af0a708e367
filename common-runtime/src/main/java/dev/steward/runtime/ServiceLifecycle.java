package dev.steward.runtime;

import static java.util.stream.Collectors.toSet;

import dev.steward.events.Topic;
import dev.steward.runtime.intake.ConsumerSupervisor;
import dev.steward.runtime.intake.EventHandler;
import dev.steward.runtime.intake.EventRetentionCleaner;
import dev.steward.runtime.loop.BackgroundWorkerLoop;
import dev.steward.runtime.loop.BackgroundWorkerRegistry;
import dev.steward.runtime.loop.FatalErrors;
import dev.steward.runtime.observability.QueueAndOutboxMetrics;
import dev.steward.runtime.outbox.DatabaseRestoreDetector;
import dev.steward.runtime.outbox.OutboxRelay;
import dev.steward.runtime.topics.TopicAdmin;
import dev.steward.runtime.work.NonBlockingReconcileTrigger;
import dev.steward.runtime.work.ReconcileQueueDispatcher;
import dev.steward.runtime.work.Reconciler;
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
 * Starts the runtime's parts in order, in the background, and waits for Kafka as long as it takes. No key runs before
 * intake has caught up, so a service never acts on desired state that an unread event has replaced.
 */
@Component("runtime")
class ServiceLifecycle implements SmartLifecycle, HealthIndicator {
    private static final Logger log = LoggerFactory.getLogger(ServiceLifecycle.class);

    private final TopicAdmin topics;
    private final Set<Topic> usedTopics = EnumSet.of(Topic.DEAD_LETTERS);
    private final Set<Topic> reads;
    private final Set<Topic> readsBack;
    private final ConsumerSupervisor intake;
    private final EventRetentionCleaner retentionCleaner;
    private final ReconcileQueueDispatcher runners;
    private final NonBlockingReconcileTrigger wakes;
    private final OutboxRelay relay;
    private final DatabaseRestoreDetector restoreDetector;
    private final QueueAndOutboxMetrics backlogMetrics;
    private final ApplicationEventPublisher events;
    private final BackgroundWorkerLoop startup;
    private volatile boolean running;
    private volatile @Nullable String waitingFor = "Kafka";

    ServiceLifecycle(
            TopicAdmin topics,
            EventHandler handler,
            Reconciler reconciler,
            ConsumerSupervisor intake,
            EventRetentionCleaner retentionCleaner,
            ReconcileQueueDispatcher runners,
            NonBlockingReconcileTrigger wakes,
            OutboxRelay relay,
            DatabaseRestoreDetector restoreDetector,
            QueueAndOutboxMetrics backlogMetrics,
            ApplicationEventPublisher events,
            BackgroundWorkerRegistry workers) {
        this.topics = topics;
        this.intake = intake;
        this.retentionCleaner = retentionCleaner;
        this.runners = runners;
        this.wakes = wakes;
        this.relay = relay;
        this.restoreDetector = restoreDetector;
        this.backlogMetrics = backlogMetrics;
        this.events = events;
        this.startup = workers.loop("startup", this::startUp);
        this.reads = handler.reads();
        this.readsBack = reconciler.publishes().stream().filter(reads::contains).collect(toSet());
        usedTopics.addAll(reads);
        usedTopics.addAll(reconciler.publishes());
    }

    @Override
    public void start() {
        FatalErrors.watchAllThreads();
        running = true;
        wakes.start();
        backlogMetrics.start();
        startup.start();
    }

    private Duration startUp() throws ExecutionException, InterruptedException {
        if (waitingFor != null) {
            topics.create(usedTopics);
            restoreDetector.check();
            relay.start();
            intake.start();
            waitingFor = "intake to catch up";
            if (!readsBack.isEmpty()) {
                // The last transaction of an earlier relay may still commit, and the database may not know of it.
                topics.awaitOpenTransactions(readsBack);
            }
            intake.awaitCaughtUp(reads);
            runners.start();
            retentionCleaner.start();
            events.publishEvent(new ConsumerCaughtUpEvent());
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
        retentionCleaner.stop();
        runners.stop();
        wakes.stop();
        relay.stop();
        backlogMetrics.stop();
    }

    @Override
    public boolean isRunning() {
        return running;
    }

    /** Returns false, because the threads of the parts cannot be started twice. */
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
