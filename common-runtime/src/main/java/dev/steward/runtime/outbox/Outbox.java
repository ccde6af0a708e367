package dev.steward.runtime.outbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.steward.events.MessageType;
import dev.steward.events.Statement;
import dev.steward.events.codec.Codec;
import dev.steward.events.codec.Envelope;
import dev.steward.events.codec.Json;
import dev.steward.runtime.settings.RuntimeProperties;
import dev.steward.runtime.topics.Topics;
import dev.steward.runtime.trace.Traces;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.UUID;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Component;

/** Records for Kafka, written in the caller's transaction and sent by the relay once that has committed. */
@Component
public class Outbox {
    /** Tells this replica's relay, once the transaction has committed, not to wait for its next poll. */
    record Filled() {}

    private final OutboxTable table;
    private final Topics topics;
    private final ApplicationEventPublisher events;
    private final Traces traces;
    private final Clock clock;
    private final String source;

    Outbox(
            OutboxTable table,
            Topics topics,
            ApplicationEventPublisher events,
            Traces traces,
            Clock clock,
            RuntimeProperties properties) {
        this.table = table;
        this.topics = topics;
        this.events = events;
        this.traces = traces;
        this.clock = clock;
        this.source = "/steward/" + properties.service().label();
    }

    /** Gives the statement its sequence and queues it, unless it says the same as the last one for its key. */
    public void publish(Statement statement) {
        String topic = topics.name(MessageType.of(statement).topic());
        Instant now = clock.instant();
        table.nextSequence(
                        topic,
                        statement.key(),
                        Json.write(statement.withSequence(0)),
                        ChronoUnit.MICROS.between(Instant.EPOCH, now))
                .ifPresent(sequence -> {
                    String traceparent = traces.traceparent();
                    var envelope = new Envelope(
                            UUID.randomUUID().toString(), source, now, statement.withSequence(sequence), traceparent);
                    var record = new ProducerRecord<>(topic, statement.key().getBytes(UTF_8), Codec.encode(envelope));
                    record.headers().add("content-type", Codec.CONTENT_TYPE.getBytes(UTF_8));
                    if (traceparent != null) {
                        record.headers().add(Traces.HEADER, traceparent.getBytes(UTF_8));
                    }
                    add(statement.key(), record);
                });
    }

    /** Queues a record as it is. Records of one topic and stream are sent in the order in which they were added. */
    public void add(String stream, ProducerRecord<byte[], byte[]> record) {
        table.insert(stream, record);
        events.publishEvent(new Filled());
    }
}
