package dev.steward.runtime.intake;

import dev.steward.events.Topic;
import dev.steward.runtime.loop.Worker;
import dev.steward.runtime.loop.WorkerLoop;
import dev.steward.runtime.loop.WorkerRegistry;
import dev.steward.runtime.settings.RuntimeProperties;
import dev.steward.runtime.topics.TopicAdmin;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.dao.DataAccessException;
import org.springframework.kafka.core.ConsumerFactory;
import org.springframework.stereotype.Component;

/** Keeps a consumer running, and replaces one that has died or has read past what the database holds. */
@Component
public class Intake {
    private static final Logger log = LoggerFactory.getLogger(Intake.class);

    private final ConsumerFactory<?, ?> kafka;
    private final ObjectProvider<BatchListener> listeners;
    private final Offsets offsets;
    private final TopicAdmin topics;
    private final Set<Topic> reads;
    private final RuntimeProperties properties;
    private final WorkerLoop watch;
    private final Worker listener;
    private volatile Map<String, TopicDescription> described = Map.of();
    private volatile @Nullable Subscription subscription;
    private volatile @Nullable String unreachable;
    private boolean stopped;

    Intake(
            ConsumerFactory<?, ?> kafka,
            ObjectProvider<BatchListener> listeners,
            Offsets offsets,
            TopicAdmin topics,
            EventHandler inbox,
            WorkerRegistry workers,
            RuntimeProperties properties) {
        this.kafka = kafka;
        this.listeners = listeners;
        this.offsets = offsets;
        this.topics = topics;
        this.reads = inbox.reads();
        this.properties = properties;
        this.listener = workers.add("listener");
        this.watch = workers.loop("intake", this::check);
    }

    /** Harmless when it has started already. */
    public void start() {
        watch.start();
    }

    public void stop() {
        watch.stop();
        synchronized (this) {
            stopped = true;
        }
        unsubscribe();
    }

    /** What keeps this replica from consuming, if anything does. */
    public Optional<String> waitingFor() {
        Subscription current = subscription;
        boolean consuming =
                current != null && current.isOpen() && current.listener().hasJoined();
        return Optional.ofNullable(unreachable).or(() -> consuming ? Optional.empty() : Optional.of("the consumer"));
    }

    /** Waits until everything that is on the service's topics now has been stored, by whichever replica. */
    public void awaitCaughtUp() throws ExecutionException, InterruptedException {
        described = topics.describe(reads);
        try (var backlog = new Backlog(kafka.getConfigurationProperties(), offsets)) {
            while (!backlog.isStored(described)) {
                Thread.sleep(properties.pollInterval());
            }
        }
    }

    private Duration check() throws ExecutionException, InterruptedException {
        try {
            described = topics.describe(reads);
            if (hasReadPastTheDatabase()) {
                log.warn("The database was restored or a topic was made again; reading on from what is stored");
                unsubscribe();
            }
        } catch (ExecutionException e) {
            unreachable = "Kafka";
            throw e;
        } catch (DataAccessException e) {
            // The fault may be this replica's alone, and then it must not keep partitions from the others.
            unreachable = "PostgreSQL";
            unsubscribe();
            throw e;
        }
        unreachable = null;
        subscribe();
        return properties.lease();
    }

    /** The consumer's positions are taken first: each was stored before it was taken, and stored offsets only rise. */
    private boolean hasReadPastTheDatabase() {
        Subscription current = subscription;
        Map<TopicPartition, Long> positions =
                current == null ? Map.of() : current.listener().positions();
        Map<TopicPartition, Long> stored = offsets.read(described);
        return positions.entrySet().stream()
                .anyMatch(position -> position.getValue() > stored.getOrDefault(position.getKey(), 0L));
    }

    private synchronized void subscribe() {
        Subscription current = subscription;
        if (!stopped && (current == null || !current.isOpen())) {
            subscription = Subscription.open(kafka, described.keySet(), listeners.getObject(), listener, properties);
        }
        // A replacement counts as running only once it has lasted: one that Kafka refuses still joins its group first.
        boolean lasted = current != null && current.isOpen();
        if (lasted || listener.snapshot().state() == Worker.State.STARTING) {
            listener.running();
        }
    }

    private void unsubscribe() {
        Subscription current = subscription;
        subscription = null;
        if (current != null) {
            current.close();
        }
    }
}
