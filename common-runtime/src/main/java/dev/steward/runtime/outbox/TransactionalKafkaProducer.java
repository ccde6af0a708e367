package dev.steward.runtime.outbox;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.ApplicationRecoverableException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/**
 * Sends batches as Kafka transactions. All replicas of a service share one transactional id, so opening a producer
 * aborts an earlier producer's open transaction and keeps it from committing again. A {@code KafkaTemplate} cannot do
 * this job: it replaces a fenced producer by itself, so a deposed relay could fence its successor and then commit an
 * old batch.
 */
final class TransactionalKafkaProducer implements AutoCloseable {
    /** Kafka refused these rows, so nothing of their batch was sent. The producer must be closed. */
    record Refusal(List<OutboxRow> rows, Exception cause) {}

    private record Failure(OutboxRow row, int partition, Exception cause) {}

    private final Producer<byte[], byte[]> producer;

    private TransactionalKafkaProducer(Producer<byte[], byte[]> producer) {
        this.producer = producer;
    }

    static TransactionalKafkaProducer open(Map<String, Object> settings, String transactionalId) {
        var configuration = new HashMap<>(settings);
        configuration.put(ProducerConfig.TRANSACTIONAL_ID_CONFIG, transactionalId);
        var opened = new TransactionalKafkaProducer(
                new KafkaProducer<>(configuration, new ByteArraySerializer(), new ByteArraySerializer()));
        try {
            opened.producer.initTransactions();
            return opened;
        } catch (KafkaException e) {
            opened.close();
            throw e;
        }
    }

    /**
     * Returns nothing once the broker has confirmed the whole batch. It throws if the failure is not caused by
     * particular rows.
     */
    Optional<Refusal> send(List<OutboxRow> rows) {
        List<Failure> failures = new CopyOnWriteArrayList<>();
        try {
            producer.beginTransaction();
            for (int i = 0; i < rows.size() && failures.isEmpty(); i++) {
                OutboxRow row = rows.get(i);
                var _ = producer.send(row.record(), (sent, error) -> {
                    if (error != null) {
                        failures.add(new Failure(row, sent.partition(), error));
                    }
                });
            }
            producer.flush();
            if (failures.isEmpty()) {
                producer.commitTransaction();
                return Optional.empty();
            }
        } catch (KafkaException e) {
            if (failures.isEmpty()) {
                throw e;
            }
        }
        if (failures.getFirst().cause() instanceof ApplicationRecoverableException fenced) {
            throw fenced;
        }
        return Optional.of(
                new Refusal(rowsAtFault(rows, failures), failures.getFirst().cause()));
    }

    /**
     * Returns the rows that the first failure concerns. That failure aborts the transaction, so the later ones say
     * nothing about their rows.
     */
    private static List<OutboxRow> rowsAtFault(List<OutboxRow> rows, List<Failure> failures) {
        Failure first = failures.getFirst();
        if (first.cause() instanceof RecordTooLargeException) {
            return List.of(first.row());
        }
        Stream<OutboxRow> sameDestination = first.partition() < 0
                ? rows.stream()
                : failures.stream()
                        .filter(failure -> failure.partition() == first.partition())
                        .map(Failure::row);
        return sameDestination
                .filter(row -> row.record().topic().equals(first.row().record().topic()))
                .toList();
    }

    @Override
    public void close() {
        producer.close(Duration.ZERO);
    }
}
