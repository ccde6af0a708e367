package dev.steward.client;

import static java.nio.charset.StandardCharsets.UTF_8;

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
import org.apache.kafka.common.serialization.StringSerializer;

/** Sends events in structured mode, each to its topic under its key. Threads may share one. */
public final class EventSender implements AutoCloseable {
    private static final String SOURCE = "/steward/client";

    private final KafkaConnection connection;
    private final Producer<String, byte[]> producer;

    private EventSender(KafkaConnection connection, Producer<String, byte[]> producer) {
        this.connection = connection;
        this.producer = producer;
    }

    public static EventSender open(KafkaConnection connection) {
        int patience = (int) connection.patience().toMillis();
        Map<String, Object> settings = connection.with(Map.of(
                ProducerConfig.ACKS_CONFIG, "all",
                ProducerConfig.LINGER_MS_CONFIG, 0,
                ProducerConfig.MAX_BLOCK_MS_CONFIG, patience,
                ProducerConfig.REQUEST_TIMEOUT_MS_CONFIG, patience,
                ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG, patience));
        return new EventSender(
                connection,
                connection.attempt(
                        () -> new KafkaProducer<>(settings, new StringSerializer(), new ByteArraySerializer())));
    }

    /** Returns the value of the event's record. */
    public static byte[] encode(Event event) {
        return Codec.encode(new Envelope(UUID.randomUUID().toString(), SOURCE, Instant.now(), event));
    }

    /** Returns once Kafka has stored the event. After a {@code KafkaException} it is safe to send it again. */
    public void send(Event event) {
        sendAll(List.of(event));
    }

    /** The same for many, with the place of each. */
    public List<RecordPosition> sendAll(List<Event> events) {
        List<Future<RecordMetadata>> sent =
                events.stream().map(event -> producer.send(record(event))).toList();
        return sent.stream().map(this::place).toList();
    }

    @Override
    public void close() {
        producer.close(connection.patience());
    }

    private ProducerRecord<String, byte[]> record(Event event) {
        var record = new ProducerRecord<>(connection.name(MessageType.of(event).topic()), event.key(), encode(event));
        record.headers().add("content-type", Codec.CONTENT_TYPE.getBytes(UTF_8));
        return record;
    }

    private RecordPosition place(Future<RecordMetadata> sent) {
        try {
            RecordMetadata stored = sent.get();
            return new RecordPosition(stored.topic(), stored.partition(), stored.offset());
        } catch (ExecutionException e) {
            throw connection.explain(e);
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        }
    }
}
