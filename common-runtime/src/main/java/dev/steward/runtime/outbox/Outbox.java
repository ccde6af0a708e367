package dev.steward.runtime.outbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.steward.client.KafkaRecords;
import dev.steward.events.MessageType;
import dev.steward.events.StateMessage;
import dev.steward.events.Topic;
import dev.steward.events.codec.Envelope;
import dev.steward.events.codec.Json;
import dev.steward.runtime.settings.RuntimeProperties;
import dev.steward.runtime.topics.TopicAdmin;
import dev.steward.runtime.trace.ReconcileTracing;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationEventPublisher;

/** Stores outgoing records in the caller's transaction. The {@link OutboxRelay} sends them to Kafka after the commit. */
public class Outbox {
    /** This application event wakes the local relay after the commit, so that it need not wait for its next poll. */
    record RecordsAdded() {}

    /** A message that has been serialized for {@link #publish}, and still lacks its sequence. */
    public static final class Draft {
        private final OutboxTable.TopicKey stream;
        private final String content;
        private final StateMessage message;
        private final @Nullable String traceparent;

        private Draft(OutboxTable.TopicKey stream, String content, StateMessage message, @Nullable String traceparent) {
            this.stream = stream;
            this.content = content;
            this.message = message;
            this.traceparent = traceparent;
        }
    }

    private final OutboxTable table;
    private final TopicAdmin topics;
    private final ApplicationEventPublisher events;
    private final ReconcileTracing traces;
    private final Clock clock;
    private final String source;

    Outbox(
            OutboxTable table,
            TopicAdmin topics,
            ApplicationEventPublisher events,
            ReconcileTracing traces,
            Clock clock,
            RuntimeProperties properties) {
        this.table = table;
        this.topics = topics;
        this.events = events;
        this.traces = traces;
        this.clock = clock;
        this.source = "/steward/" + properties.service().label();
    }

    /** Prepares a message. Call it on the thread of the run, so that the message continues the trace of that run. */
    public Draft draft(StateMessage message) {
        return new Draft(
                new OutboxTable.TopicKey(topics.name(MessageType.of(message).topic()), message.key()),
                Json.write(message.withSequence(0)),
                message,
                traces.traceparent());
    }

    /** Gives each message its sequence and queues it, unless it equals the last message of its key. */
    public void publish(List<Draft> drafts) {
        var distinct = new LinkedHashMap<OutboxTable.TopicKey, Draft>();
        for (Draft draft : drafts) {
            if (distinct.containsKey(draft.stream)) {
                publishDistinct(distinct.values());
                distinct.clear();
            }
            distinct.put(draft.stream, draft);
        }
        if (!distinct.isEmpty()) {
            publishDistinct(distinct.values());
        }
    }

    /** Deletes the key from a compacted topic. */
    public void retract(Topic topic, String key) {
        String name = topics.name(topic);
        table.forget(new OutboxTable.TopicKey(name, key));
        add(key, new ProducerRecord<>(name, key.getBytes(UTF_8), null));
    }

    /** Queues a record as it is. Records of one topic and stream are sent in the order in which they were added. */
    public void add(String stream, ProducerRecord<byte[], byte[]> record) {
        queue(List.of(Map.entry(stream, record)));
    }

    private void publishDistinct(Collection<Draft> drafts) {
        Instant now = clock.instant();
        Map<OutboxTable.TopicKey, Long> sequences = table.nextSequences(
                drafts.stream().collect(toMap(draft -> draft.stream, draft -> draft.content)),
                ChronoUnit.MICROS.between(Instant.EPOCH, now));
        queue(drafts.stream()
                .filter(draft -> sequences.containsKey(draft.stream))
                .map(draft ->
                        Map.entry(draft.stream.key(), record(draft, requireNonNull(sequences.get(draft.stream)), now)))
                .toList());
    }

    private ProducerRecord<byte[], byte[]> record(Draft draft, long sequence, Instant now) {
        var envelope = new Envelope(
                UUID.randomUUID().toString(), source, now, draft.message.withSequence(sequence), draft.traceparent);
        return KafkaRecords.encode(draft.stream.topic(), envelope);
    }

    private void queue(List<Map.Entry<String, ProducerRecord<byte[], byte[]>>> records) {
        if (!records.isEmpty()) {
            table.insert(records);
            events.publishEvent(new RecordsAdded());
        }
    }
}
