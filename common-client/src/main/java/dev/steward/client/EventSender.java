package dev.steward.client;

import dev.steward.events.MessageType;
import dev.steward.events.codec.Codec;
import dev.steward.events.codec.Envelope;
import dev.steward.events.input.Event;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** Sends events in CloudEvents' structured mode, each to its topic under its key. It is thread-safe. */
public final class EventSender implements AutoCloseable {
    private static final String SOURCE = "/steward/client";

    private final KafkaConnection connection;
    private final Producer<byte[], byte[]> producer;

    private EventSender(KafkaConnection connection, Producer<byte[], byte[]> producer) {
        this.connection = connection;
        this.producer = producer;
    }

    public static EventSender open(KafkaConnection connection) {
        int timeout = (int) connection.timeout().toMillis();
        Map<String, Object> settings = connection.clientSettings(Map.of(
                ProducerConfig.ACKS_CONFIG, "all",
                ProducerConfig.LINGER_MS_CONFIG, 0,
                ProducerConfig.MAX_BLOCK_MS_CONFIG, timeout,
                ProducerConfig.REQUEST_TIMEOUT_MS_CONFIG, timeout,
                ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG, timeout));
        return new EventSender(
                connection,
                connection.attempt(
                        () -> new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer())));
    }

    /** Returns the value of the event's record. */
    public static byte[] encode(Event event) {
        return Codec.encode(envelope(event));
    }

    /** Returns once Kafka has stored the event. After a {@code KafkaException} it is safe to send it again. */
    public void send(Event event) {
        sendAll(List.of(event));
    }

    /** Sends the events as {@link #send} does, and returns where each was stored. */
    public List<KafkaRecordPosition> sendAll(List<Event> events) {
        List<Future<RecordMetadata>> sent =
                events.stream().map(event -> producer.send(record(event))).toList();
        return sent.stream().map(this::awaitPosition).toList();
    }

    @Override
    public void close() {
        producer.close(connection.timeout());
    }

    private static Envelope envelope(Event event) {
        return new Envelope(UUID.randomUUID().toString(), SOURCE, Instant.now(), event);
    }

    private ProducerRecord<byte[], byte[]> record(Event event) {
        return KafkaRecords.encode(connection.name(MessageType.of(event).topic()), envelope(event));
    }

    private KafkaRecordPosition awaitPosition(Future<RecordMetadata> sent) {
        try {
            RecordMetadata stored = sent.get();
            return new KafkaRecordPosition(stored.topic(), stored.partition(), stored.offset());
        } catch (ExecutionException e) {
            throw connection.explain(e);
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        }
    }
}
