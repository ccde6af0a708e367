package dev.steward.runtime.intake;

import static java.util.Objects.requireNonNull;

import dev.steward.client.KafkaRecords;
import dev.steward.events.InvalidEventException;
import dev.steward.events.Topic;
import dev.steward.runtime.observability.MigrationLocks;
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
import org.springframework.stereotype.Component;

/** Decodes records, parks the bad ones and hands the rest to the service's inbox, in the caller's transaction. */
@Component
class RecordDispatcher {
    private static final Logger log = LoggerFactory.getLogger(RecordDispatcher.class);

    private final EventHandler inbox;
    private final WorkQueue queue;
    private final DeadLetters deadLetters;
    private final MigrationLocks locks;
    private final ApplicationEventPublisher events;
    private final ServiceName service;
    private final Map<String, Topic> topics;

    RecordDispatcher(
            EventHandler inbox,
            WorkQueue queue,
            DeadLetters deadLetters,
            MigrationLocks locks,
            ApplicationEventPublisher events,
            TopicAdmin topics,
            RuntimeProperties properties) {
        this.inbox = inbox;
        this.queue = queue;
        this.deadLetters = deadLetters;
        this.locks = locks;
        this.events = events;
        this.service = properties.service();
        this.topics = topics.byName(inbox.reads());
    }

    void admit(List<ConsumerRecord<byte[], byte[]>> records) {
        var deliveries = new ArrayList<DecodedBatch.Delivery>();
        for (var record : records) {
            if (record.value() == null && topicOf(record).kind() == Topic.Kind.REPORT) {
                // It only deletes an expired report from its topic.
                continue;
            }
            try {
                deliveries.add(new DecodedBatch.Delivery(record, KafkaRecords.decode(topicOf(record), record)));
            } catch (InvalidEventException e) {
                refuse(record, e);
            }
        }
        var batch = new DecodedBatch(deliveries, this::refuse);
        inbox.store(batch);
        batch.messages().forEach(locks::note);
        batch.wakeIn(queue);
        events.publishEvent(new IntakeMeters.Stale(batch.staleFor(service)));
    }

    /** Parks a valid record that this service cannot store, whoever owns its topic: nobody else would notice. */
    void giveUp(ConsumerRecord<byte[], byte[]> record, RuntimeException fault) {
        log.error("{} cannot be stored", DeadLetters.origin(record), fault);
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
                    DeadLetters.origin(record),
                    cause.getMessage());
        }
    }

    private Topic topicOf(ConsumerRecord<?, ?> record) {
        return requireNonNull(topics.get(record.topic()));
    }
}
