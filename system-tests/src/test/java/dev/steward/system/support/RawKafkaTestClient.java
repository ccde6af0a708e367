package dev.steward.system.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.steward.client.KafkaConnection;
import dev.steward.client.KafkaRecords;
import dev.steward.client.ReceivedKafkaRecord;
import dev.steward.client.TopicReader;
import dev.steward.events.Message;
import dev.steward.events.MessageType;
import dev.steward.events.Topic;
import dev.steward.events.codec.Envelope;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** Reads and writes Steward's topics directly, for what the client library does not offer, such as invalid events. */
public record RawKafkaTestClient(String bootstrap) {
    /** Returns all committed records of these kinds of topics. */
    public List<ReceivedKafkaRecord> read(Topic.Kind... kinds) {
        var records = new ArrayList<ReceivedKafkaRecord>();
        try (TopicReader reader = TopicReader.open(KafkaConnection.to(bootstrap), Set.of(kinds))) {
            reader.catchUp(records::add);
        }
        return records;
    }

    /** Returns the record of an event or a report. If {@code partition} is null, the key chooses it. */
    public static ProducerRecord<byte[], byte[]> record(Message message, Integer partition) {
        String topic = MessageType.of(message).topic().nameUnder(Topic.DEFAULT_PREFIX);
        var record =
                KafkaRecords.encode(topic, new Envelope(UUID.randomUUID().toString(), "/test", Instant.now(), message));
        return new ProducerRecord<>(topic, partition, record.key(), record.value(), record.headers());
    }

    /** Sends any text, with no headers. The key may be null. */
    public void sendText(String topic, String key, String value) {
        send(new ProducerRecord<>(topic, key == null ? null : key.getBytes(UTF_8), value.getBytes(UTF_8)));
    }

    /** Returns once Kafka has stored the record. */
    public void send(ProducerRecord<byte[], byte[]> record) {
        try (var producer = producer(Map.of())) {
            producer.send(record).get();
        } catch (ExecutionException | InterruptedException e) {
            throw new AssertionError("Could not send to " + record.topic(), e);
        }
    }

    public KafkaProducer<byte[], byte[]> producer(Map<String, Object> settings) {
        var all = new HashMap<>(settings);
        all.put("bootstrap.servers", bootstrap);
        return new KafkaProducer<>(all, new ByteArraySerializer(), new ByteArraySerializer());
    }
}
