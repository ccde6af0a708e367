package com.example;

import dev.steward.events.Topic;
import dev.steward.events.Versions;
import dev.steward.events.codec.Codec;
import dev.steward.events.codec.Envelope;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelUuid;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** Creates the model that its argument names, and prints its reports until it is available. */
public final class CreateModel {
    private static final String KAFKA = System.getenv().getOrDefault("STEWARD_KAFKA_BOOTSTRAP", "127.0.0.1:9092");

    public static void main(String[] args) throws Exception {
        var uuid = new ModelUuid(UUID.randomUUID().toString());
        var name = new ModelName(args.length > 0 ? args[0] : "example");
        var event = new ModelCreated(uuid, 1, name, false, null, null);
        send(event);
        awaitAvailable(event);
    }

    private static void send(ModelCreated event) throws Exception {
        byte[] value = Codec.encode(new Envelope(UUID.randomUUID().toString(), "/example", Instant.now(), event));
        Map<String, Object> settings = Map.of("bootstrap.servers", KAFKA);
        try (var producer = new KafkaProducer<>(settings, new StringSerializer(), new ByteArraySerializer())) {
            producer.send(new ProducerRecord<>(Topic.MODELS.nameUnder(Topic.DEFAULT_PREFIX), event.key(), value))
                    .get();
        }
    }

    private static void awaitAvailable(ModelCreated event) {
        String topic = Topic.MODEL_REPORTS.nameUnder(Topic.DEFAULT_PREFIX);
        // Steward writes its reports in transactions.
        Map<String, Object> settings = Map.of(
                "bootstrap.servers", KAFKA, "isolation.level", "read_committed", "auto.offset.reset", "earliest");
        try (var consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new ByteArrayDeserializer())) {
            consumer.assign(consumer.partitionsFor(topic).stream()
                    .map(partition -> new TopicPartition(topic, partition.partition()))
                    .toList());
            Instant deadline = Instant.now().plusSeconds(60);
            while (Instant.now().isBefore(deadline)) {
                for (var record : consumer.poll(Duration.ofSeconds(1))) {
                    if (event.key().equals(record.key())
                            && Codec.decode(record.value()).data() instanceof ModelStatus report) {
                        System.out.println(report.name() + " is " + report.status().word() + ". " + report.message());
                        long observed = Versions.observed(report, event);
                        if (observed > event.version()) {
                            throw new IllegalStateException("Version " + observed + " has overtaken this event");
                        }
                        if (observed == event.version() && report.status() == ModelStatus.Status.AVAILABLE) {
                            return;
                        }
                        // Any other status, such as blocked, suspended or retired, lasts until someone acts.
                        if (observed == event.version() && report.status() != ModelStatus.Status.WAITING) {
                            throw new IllegalStateException(event.name() + " is " + report.status().word());
                        }
                    }
                }
            }
        }
        throw new IllegalStateException(event.name() + " did not become available within a minute");
    }
}
