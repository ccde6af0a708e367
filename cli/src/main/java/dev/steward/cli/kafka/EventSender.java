package dev.steward.cli.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.steward.events.MessageType;
import dev.steward.events.codec.Codec;
import dev.steward.events.codec.Envelope;
import dev.steward.events.input.Event;
import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** Sends events in structured mode, each to its topic under its key. Threads may share one. */
public final class EventSender implements AutoCloseable {
    private static final String SOURCE = "/steward/client";

    private final Connection connection;
    private final Producer<String, byte[]> producer;
    private final String prefix;

    private EventSender(Connection connection, Producer<String, byte[]> producer, String prefix) {
        this.connection = connection;
        this.producer = producer;
        this.prefix = prefix;
    }

    public static EventSender open(String bootstrap, String prefix) {
        var connection = new Connection(bootstrap, Connection.DEFAULT_PATIENCE);
        int patience = (int) connection.patience().toMillis();
        Map<String, Object> settings = Map.of(
                ProducerConfig.BOOTSTRAP_SERVERS_CONFIG, bootstrap,
                ProducerConfig.ACKS_CONFIG, "all",
                ProducerConfig.LINGER_MS_CONFIG, 0,
                ProducerConfig.MAX_BLOCK_MS_CONFIG, patience,
                ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG, patience);
        return new EventSender(
                connection,
                connection.attempt(
                        () -> new KafkaProducer<>(settings, new StringSerializer(), new ByteArraySerializer())),
                prefix);
    }

    /** Returns once Kafka has stored the event. After a {@code KafkaException} it is safe to send it again. */
    public void send(Event event) {
        byte[] value = Codec.encode(new Envelope(UUID.randomUUID().toString(), SOURCE, Instant.now(), event));
        var record = new ProducerRecord<>(MessageType.of(event).topic().nameUnder(prefix), event.key(), value);
        record.headers().add("content-type", Codec.CONTENT_TYPE.getBytes(UTF_8));
        try {
            producer.send(record).get();
        } catch (ExecutionException e) {
            throw connection.explain(e);
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        }
    }

    @Override
    public void close() {
        producer.close(connection.patience());
    }
}
