package dev.steward.runtime.intake;

import static java.util.Objects.requireNonNull;

import dev.steward.client.KafkaRecords;
import dev.steward.events.InvalidEventException;
import dev.steward.events.Topic;
import dev.steward.runtime.observability.ModelMigrationLockTable;
import dev.steward.runtime.settings.RuntimeProperties;
import dev.steward.runtime.settings.ServiceName;
import dev.steward.runtime.topics.TopicAdmin;
import dev.steward.runtime.work.WorkQueue;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.ApplicationEventPublisher;

/**
 * Decodes records, turns invalid ones into dead letters and passes the rest to the {@link EventHandler}, all in the
 * caller's transaction.
 */
class KafkaRecordDispatcher {
    private static final Logger log = LoggerFactory.getLogger(KafkaRecordDispatcher.class);

    private final EventHandler handler;
    private final WorkQueue queue;
    private final DeadLetterPublisher deadLetters;
    private final ModelMigrationLockTable locks;
    private final ApplicationEventPublisher events;
    private final ServiceName service;
    private final Map<String, Topic> topics;

    KafkaRecordDispatcher(
            EventHandler handler,
            WorkQueue queue,
            DeadLetterPublisher deadLetters,
            ModelMigrationLockTable locks,
            ApplicationEventPublisher events,
            TopicAdmin topics,
            RuntimeProperties properties) {
        this.handler = handler;
        this.queue = queue;
        this.deadLetters = deadLetters;
        this.locks = locks;
        this.events = events;
        this.service = properties.service();
        this.topics = topics.byName(handler.reads());
    }

    void dispatch(List<ConsumerRecord<byte[], byte[]>> records) {
        var deliveries = new ArrayList<DecodedEventBatch.Delivery>();
        for (var record : records) {
            if (record.value() == null && topicOf(record).kind() == Topic.Kind.REPORT) {
                // A tombstone only deletes an expired report from its topic.
                continue;
            }
            try {
                deliveries.add(new DecodedEventBatch.Delivery(record, KafkaRecords.decode(topicOf(record), record)));
            } catch (InvalidEventException e) {
                refuse(record, e);
            }
        }
        var batch = new DecodedEventBatch(deliveries, this::refuse);
        handler.store(batch);
        batch.messages().forEach(locks::note);
        batch.flushWakesTo(queue);
        events.publishEvent(new EventConsumptionMetrics.Stale(batch.countStale(service)));
    }

    /**
     * Parks a valid record that this service cannot store. It does so even on another service's topic, because that
     * service would not notice.
     */
    void parkUnstorable(ConsumerRecord<byte[], byte[]> record, RuntimeException fault) {
        log.error("{} cannot be stored", DeadLetterPublisher.origin(record), fault);
        deadLetters.park(
                record,
                new InvalidEventException("The " + service.label() + " could not store this event ("
                        + fault.getClass().getSimpleName() + "); its log has the details"));
    }

    private void refuse(ConsumerRecord<byte[], byte[]> record, InvalidEventException cause) {
        if (service.owns(topicOf(record))) {
            deadLetters.park(record, cause);
        } else {
            log.warn(
                    "Skipping {}, which is not this service's to park: {}",
                    DeadLetterPublisher.origin(record),
                    cause.getMessage());
        }
    }

    private Topic topicOf(ConsumerRecord<?, ?> record) {
        return requireNonNull(topics.get(record.topic()));
    }
}
