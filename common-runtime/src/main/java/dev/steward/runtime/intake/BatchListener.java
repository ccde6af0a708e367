package dev.steward.runtime.intake;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.steward.events.Topic;
import dev.steward.runtime.loop.FatalErrors;
import dev.steward.runtime.settings.RuntimeProperties;
import dev.steward.runtime.store.MemoryAllowance;
import dev.steward.runtime.topics.TopicAdmin;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.config.ConfigurableBeanFactory;
import org.springframework.context.annotation.Scope;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.kafka.listener.BatchAcknowledgingConsumerAwareMessageListener;
import org.springframework.kafka.listener.ConsumerAwareRebalanceListener;
import org.springframework.kafka.support.Acknowledgment;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Stores each poll together with its offsets. A partition's records are taken only if its stored offset is the one that
 * this consumer read on from; otherwise the consumer moves to the stored offset. That one rule covers a start, a
 * rebalance, a deposed consumer, a commit whose answer was lost and a restored database. Each consumer has its own.
 */
@Component
@Scope(ConfigurableBeanFactory.SCOPE_PROTOTYPE)
class BatchListener
        implements BatchAcknowledgingConsumerAwareMessageListener<byte[], byte[]>, ConsumerAwareRebalanceListener {
    private static final Logger log = LoggerFactory.getLogger(BatchListener.class);

    /** Decoded, an event may take a hundred times the room of its bytes. */
    private static final int PART_BYTES = 1 << 20;

    /** A short event, such as a new scale, may concern a large row. */
    private static final long PART_ROW_BYTES = 24 << 20;

    private final TransactionTemplate transactions;
    private final Offsets offsets;
    private final RecordDispatcher admission;
    private final TopicAdmin topics;
    private final Set<Topic> reads;
    private final RuntimeProperties.Backoff backoff;

    private final Map<TopicPartition, Long> readingFrom = new ConcurrentHashMap<>();
    private Map<String, TopicDescription> descriptions = Map.of();
    private int failures;
    private volatile boolean joined;

    BatchListener(
            TransactionTemplate transactions,
            Offsets offsets,
            RecordDispatcher admission,
            TopicAdmin topics,
            EventHandler inbox,
            RuntimeProperties properties) {
        this.transactions = transactions;
        this.offsets = offsets;
        this.admission = admission;
        this.topics = topics;
        this.reads = inbox.reads();
        this.backoff = properties.backoff();
    }

    boolean hasJoined() {
        return joined;
    }

    /** The stored offset that each partition was last read on from. */
    Map<TopicPartition, Long> positions() {
        return Map.copyOf(readingFrom);
    }

    @Override
    public void onPartitionsAssigned(Consumer<?, ?> consumer, Collection<TopicPartition> partitions) {
        // Needs no database, so it cannot fail. The first records to arrive lead to the stored offset.
        for (TopicPartition partition : partitions) {
            consumer.seekToBeginning(List.of(partition));
            readingFrom.put(partition, 0L);
        }
        descriptions = Map.of();
        joined = true;
    }

    @Override
    public void onMessage(
            List<ConsumerRecord<byte[], byte[]>> records,
            @Nullable Acknowledgment acknowledgment,
            @Nullable Consumer<?, ?> consumer) {
        try {
            if (descriptions.isEmpty()) {
                descriptions = topics.describe(reads);
            }
            storeOrIsolate(records, requireNonNull(consumer));
            copyOffsetsToKafka(records, consumer);
            failures = 0;
        } catch (ExecutionException | InterruptedException | RuntimeException e) {
            FatalErrors.endIfSo(e);
            Duration pause = backoff.after(++failures);
            log.warn(
                    "Intake waits {} ms: {}",
                    pause.toMillis(),
                    NestedExceptionUtils.getMostSpecificCause(e).toString());
            // The container rewinds to the batch's start, of which a part may be stored by now.
            records.forEach(record -> readingFrom.remove(partitionOf(record)));
            requireNonNull(acknowledgment).nack(0, pause);
        } catch (Error e) {
            FatalErrors.endIfSo(e);
            throw e;
        }
    }

    /** A batch that fails by one of its records is halved until that record stands alone, and is parked. */
    private void storeOrIsolate(List<ConsumerRecord<byte[], byte[]>> records, Consumer<?, ?> consumer) {
        Set<TopicPartition> moved = new HashSet<>();
        Deque<List<ConsumerRecord<byte[], byte[]>>> parts = inParts(records);
        while (!parts.isEmpty()) {
            var part = parts.pop().stream()
                    .filter(record -> !moved.contains(partitionOf(record)))
                    .toList();
            try {
                // A single record is always let through. More of them are halved if their rows are too large together.
                MemoryAllowance allowance =
                        part.size() == 1 ? MemoryAllowance.ANY : MemoryAllowance.upTo(PART_ROW_BYTES);
                allowance.run(() -> moved.addAll(store(part, consumer, admission::admit)));
            } catch (RuntimeException e) {
                FatalErrors.endIfSo(e);
                if (Faults.isOutage(e) || part.isEmpty()) {
                    throw e;
                }
                if (part.size() == 1) {
                    moved.addAll(store(part, consumer, taken -> taken.forEach(record -> admission.giveUp(record, e))));
                } else {
                    parts.push(part.subList(part.size() / 2, part.size()));
                    parts.push(part.subList(0, part.size() / 2));
                }
            }
        }
    }

    private static Deque<List<ConsumerRecord<byte[], byte[]>>> inParts(List<ConsumerRecord<byte[], byte[]>> records) {
        var parts = new ArrayDeque<List<ConsumerRecord<byte[], byte[]>>>();
        int room = 0;
        for (var record : records) {
            if (room <= 0) {
                parts.add(new ArrayList<>());
                room = PART_BYTES;
            }
            parts.getLast().add(record);
            room -= record.serializedValueSize();
        }
        return parts;
    }

    /** One transaction. Returns the partitions whose records were dropped because the consumer had to move. */
    private Set<TopicPartition> store(
            List<ConsumerRecord<byte[], byte[]>> records,
            Consumer<?, ?> consumer,
            java.util.function.Consumer<List<ConsumerRecord<byte[], byte[]>>> take) {
        var advanced = new HashMap<TopicPartition, Long>();
        var moved = new HashMap<TopicPartition, Long>();
        transactions.executeWithoutResult(_ -> {
            offsets.lock();
            Map<TopicPartition, Long> stored = offsets.read(descriptions);
            var taken = new ArrayList<ConsumerRecord<byte[], byte[]>>();
            for (var record : records) {
                TopicPartition partition = partitionOf(record);
                Long offset = stored.getOrDefault(partition, 0L);
                if (offset.equals(readingFrom.get(partition))) {
                    taken.add(record);
                    advanced.put(partition, record.offset() + 1);
                } else {
                    moved.put(partition, offset);
                }
            }
            take.accept(taken);
            offsets.write(descriptions, advanced);
        });
        moved.forEach(consumer::seek);
        readingFrom.putAll(advanced);
        readingFrom.putAll(moved);
        return moved.keySet();
    }

    private void copyOffsetsToKafka(List<ConsumerRecord<byte[], byte[]>> records, Consumer<?, ?> consumer) {
        consumer.commitAsync(
                records.stream()
                        .map(BatchListener::partitionOf)
                        .distinct()
                        .collect(toMap(
                                partition -> partition,
                                partition -> new OffsetAndMetadata(requireNonNull(readingFrom.get(partition))))),
                (_, _) -> {});
    }

    private static TopicPartition partitionOf(ConsumerRecord<?, ?> record) {
        return new TopicPartition(record.topic(), record.partition());
    }
}
