package dev.steward.minion.selfrun;

import org.apache.kafka.common.serialization.ByteArraySerializer;
import java.time.temporal.ChronoUnit;
import dev.steward.events.codec.Codec;
import java.time.Duration;
import dev.steward.events.codec.Envelope;
import java.util.concurrent.ExecutionException;
import java.time.Instant;
import org.apache.kafka.clients.producer.KafkaProducer;
import java.util.Map;
import dev.steward.events.report.MigrationReported;
import org.jspecify.annotations.Nullable;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import java.util.UUID;
import static java.nio.charset.StandardCharsets.UTF_8;
import org.apache.kafka.clients.producer.Producer;

/** Publishes the agent's answers. One that is sent again is the same record. */
final class Reporter implements AutoCloseable {
    private final String topic;
    private final Map<String, Object> settings;
    private @Nullable Producer<String, byte[]> producer;

    Reporter(String topic, Map<String, Object> settings) {
        this.topic = topic;
        this.settings = settings;
    }

    /** Returns once Kafka has stored it. */
    void send(MigrationReported report) throws ExecutionException, InterruptedException {
        if (producer == null) {
            producer = new KafkaProducer<>(settings, new StringSerializer(), new ByteArraySerializer());
        }
        var envelope = new Envelope(
                UUID.nameUUIDFromBytes((report.key() + "/" + report.sequence()).getBytes(UTF_8)).toString(),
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
