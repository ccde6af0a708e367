package dev.steward.runtime.intake;

import dev.steward.client.KafkaConnection;
import dev.steward.client.TopicReader;
import dev.steward.events.Topic;
import dev.steward.runtime.loop.BackgroundWorkerLoop;
import dev.steward.runtime.loop.BackgroundWorkerRegistry;
import dev.steward.runtime.loop.BackgroundWorkerStatus;
import dev.steward.runtime.settings.RuntimeProperties;
import dev.steward.runtime.topics.TopicAdmin;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.dao.DataAccessException;
import org.springframework.kafka.KafkaException;
import org.springframework.kafka.core.ConsumerFactory;

/**
 * Keeps the Kafka consumer running. It replaces one that has died, or that has read further than the stored offsets, as
 * happens when the database is restored.
 */
public class ConsumerSupervisor {
    private static final Logger log = LoggerFactory.getLogger(ConsumerSupervisor.class);
    private static final Duration PROBE_TIMEOUT = Duration.ofMinutes(1);

    private final ConsumerFactory<?, ?> kafka;
    private final ObjectProvider<TransactionalBatchListener> listeners;
    private final KafkaOffsetTable offsets;
    private final TopicAdmin topics;
    private final Set<Topic> reads;
    private final RuntimeProperties properties;
    private final BackgroundWorkerLoop loop;
    private final BackgroundWorkerStatus listenerStatus;
    private volatile Map<String, TopicDescription> descriptions = Map.of();
    private volatile @Nullable KafkaSubscription subscription;
    private volatile @Nullable String unreachable;
    private boolean stopped;

    ConsumerSupervisor(
            ConsumerFactory<?, ?> kafka,
            ObjectProvider<TransactionalBatchListener> listeners,
            KafkaOffsetTable offsets,
            TopicAdmin topics,
            EventHandler handler,
            BackgroundWorkerRegistry workers,
            RuntimeProperties properties) {
        this.kafka = kafka;
        this.listeners = listeners;
        this.offsets = offsets;
        this.topics = topics;
        this.reads = handler.reads();
        this.properties = properties;
        this.listenerStatus = workers.add("listener");
        this.loop = workers.loop("intake", this::check);
    }

    /** Starts consuming. A second call has no effect. */
    public void start() {
        loop.start();
    }

    public void stop() {
        loop.stop();
        synchronized (this) {
            stopped = true;
        }
        unsubscribe();
    }

    /** Returns what keeps this replica from consuming, such as "Kafka", or nothing if it consumes. */
    public Optional<String> waitingFor() {
        KafkaSubscription current = subscription;
        boolean consuming =
                current != null && current.isOpen() && current.listener().hasJoined();
        return Optional.ofNullable(unreachable).or(() -> consuming ? Optional.empty() : Optional.of("the consumer"));
    }

    /** Waits until some replica has stored every record that these topics of the service hold now. */
    public void awaitCaughtUp(Set<Topic> awaited) throws InterruptedException {
        descriptions = topics.describe(reads);
        try (TopicReader reader = TopicReader.openExisting(probeConnection(), awaited)) {
            while (!reader.caughtUpAt(offsets.read(descriptions))) {
                Thread.sleep(properties.pollInterval());
            }
        }
    }

    /** Returns a connection that fetches little, since the reader only asks whether a record is still unread. */
    private KafkaConnection probeConnection() {
        return new KafkaConnection(
                        kafka.getConfigurationProperties(), properties.topics().prefix(), PROBE_TIMEOUT)
                .withSettings(Map.of(
                        ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 1,
                        ConsumerConfig.MAX_PARTITION_FETCH_BYTES_CONFIG, 16 << 10,
                        ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 10));
    }

    private Duration check() {
        try {
            descriptions = topics.describe(reads);
            if (hasReadPastTheDatabase()) {
                log.warn("The database was restored or a topic was made again; reading on from what is stored");
                unsubscribe();
            }
        } catch (KafkaException e) {
            unreachable = "Kafka";
            throw e;
        } catch (DataAccessException e) {
            // Perhaps only this replica cannot reach the database, so it gives its partitions to the others.
            unreachable = "PostgreSQL";
            unsubscribe();
            throw e;
        }
        unreachable = null;
        subscribe();
        return properties.lease();
    }

    /**
     * Reads the consumer's positions before the stored offsets. Each position was stored before the consumer moved to
     * it, and stored offsets only rise, so a higher position means that the database went back.
     */
    private boolean hasReadPastTheDatabase() {
        KafkaSubscription current = subscription;
        Map<TopicPartition, Long> positions =
                current == null ? Map.of() : current.listener().positions();
        Map<TopicPartition, Long> stored = offsets.read(descriptions);
        return positions.entrySet().stream()
                .anyMatch(position -> position.getValue() > stored.getOrDefault(position.getKey(), 0L));
    }

    private synchronized void subscribe() {
        KafkaSubscription current = subscription;
        if (!stopped && (current == null || !current.isOpen())) {
            subscription = KafkaSubscription.open(
                    kafka, descriptions.keySet(), listeners.getObject(), listenerStatus, properties);
        }
        // A new consumer counts as running only at the next check, because even one that Kafka will refuse joins its
        // group first.
        boolean survivedOneCheck = current != null && current.isOpen();
        if (survivedOneCheck || listenerStatus.snapshot().state() == BackgroundWorkerStatus.State.STARTING) {
            listenerStatus.running();
        }
    }

    private void unsubscribe() {
        KafkaSubscription current = subscription;
        subscription = null;
        if (current != null) {
            current.close();
        }
    }
}
