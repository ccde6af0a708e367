package dev.steward.minion.selfrun;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.steward.events.codec.Codec;
import dev.steward.events.codec.Envelope;
import dev.steward.events.report.MigrationReported;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.jspecify.annotations.Nullable;

/** Publishes the agent's answers. One that is sent again is the same record. */
final class AgentAnswerPublisher implements AutoCloseable {
    private final String topic;
    private final Map<String, Object> settings;
    private @Nullable Producer<String, byte[]> producer;

    AgentAnswerPublisher(String topic, Map<String, Object> settings) {
        this.topic = topic;
        this.settings = settings;
    }

    /** Returns once Kafka has stored it. */
    void send(MigrationReported report) throws ExecutionException, InterruptedException {
        if (producer == null) {
            producer = new KafkaProducer<>(settings, new StringSerializer(), new ByteArraySerializer());
        }
        var envelope = new Envelope(
                UUID.nameUUIDFromBytes((report.key() + "/" + report.sequence()).getBytes(UTF_8))
                        .toString(),
                "/steward/agent/" + report.agent(),
                Instant.EPOCH.plus(report.sequence(), ChronoUnit.MICROS),
                report);
        var record = new ProducerRecord<>(topic, report.key(), Codec.encode(envelope));
        record.headers().add("content-type", Codec.CONTENT_TYPE.getBytes(UTF_8));
        producer.send(record).get();
    }

    @Override
    public void close() {
        if (producer != null) {
            producer.close(Duration.ZERO);
        }
    }
}
