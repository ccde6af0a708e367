package dev.steward.runtime.intake;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.steward.events.Topic;
import dev.steward.runtime.loop.FatalErrors;
import dev.steward.runtime.settings.RuntimeProperties;
import dev.steward.runtime.store.TaskHeapLimit;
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
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Stores each poll's records in one transaction with their offsets. It takes a partition's records only if the consumer
 * began reading them at the stored offset. Otherwise it drops them and seeks to the stored offset. That one rule covers
 * a start, a rebalance, a consumer that has lost its partitions, a commit whose answer was lost, and a restored
 * database. Each consumer has its own instance.
 */
@Scope(ConfigurableBeanFactory.SCOPE_PROTOTYPE)
class TransactionalBatchListener
        implements BatchAcknowledgingConsumerAwareMessageListener<byte[], byte[]>, ConsumerAwareRebalanceListener {
    private static final Logger log = LoggerFactory.getLogger(TransactionalBatchListener.class);

    /**
     * A poll is stored in parts of about this size, because a decoded event may need a hundred times as much memory.
     */
    private static final int PART_BYTES = 1 << 20;

    /**
     * This limits the rows that one part loads, because a short event, such as a new scale, may concern a large row.
     */
    private static final long PART_ROW_BYTES = 24 << 20;

    private final TransactionTemplate transactions;
    private final KafkaOffsetTable offsets;
    private final KafkaRecordDispatcher dispatcher;
    private final TopicAdmin topics;
    private final Set<Topic> reads;
    private final RuntimeProperties.Backoff backoff;

    private final Map<TopicPartition, Long> readingFrom = new ConcurrentHashMap<>();
    private Map<String, TopicDescription> descriptions = Map.of();
    private int failures;
    private volatile boolean joined;

    TransactionalBatchListener(
            TransactionTemplate transactions,
            KafkaOffsetTable offsets,
            KafkaRecordDispatcher dispatcher,
            TopicAdmin topics,
            EventHandler handler,
            RuntimeProperties properties) {
        this.transactions = transactions;
        this.offsets = offsets;
        this.dispatcher = dispatcher;
        this.topics = topics;
        this.reads = handler.reads();
        this.backoff = properties.backoff();
    }

    boolean hasJoined() {
        return joined;
    }

    /** Returns the stored offset from which the consumer reads each partition. */
    Map<TopicPartition, Long> positions() {
        return Map.copyOf(readingFrom);
    }

    @Override
    public void onPartitionsAssigned(Consumer<?, ?> consumer, Collection<TopicPartition> partitions) {
        // This uses no database, so it cannot fail. When the first records arrive, store() seeks to the stored offset.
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
        } catch (RuntimeException e) {
            FatalErrors.haltIfFatal(e);
            Duration pause = backoff.after(++failures);
            log.warn(
                    "Intake waits {} ms: {}",
                    pause.toMillis(),
                    NestedExceptionUtils.getMostSpecificCause(e).toString());
            // The container rewinds to the start of the batch, although a part of it may be stored by now. Spring
            // Kafka's error handlers are not used, because these positions must be forgotten before each retry.
            records.forEach(record -> readingFrom.remove(partitionOf(record)));
            requireNonNull(acknowledgment).nack(0, pause);
        } catch (Error e) {
            FatalErrors.haltIfFatal(e);
            throw e;
        }
    }

    /**
     * Stores the records. If one of them makes a part fail, the part is halved until that record is alone, and it
     * becomes a dead letter.
     */
    private void storeOrIsolate(List<ConsumerRecord<byte[], byte[]>> records, Consumer<?, ?> consumer) {
        Set<TopicPartition> repositioned = new HashSet<>();
        Deque<List<ConsumerRecord<byte[], byte[]>>> parts = splitBySize(records);
        while (!parts.isEmpty()) {
            var part = parts.pop().stream()
                    .filter(record -> !repositioned.contains(partitionOf(record)))
                    .toList();
            try {
                // A single record has no memory limit. A larger part is halved if its rows are too large together.
                TaskHeapLimit allowance = part.size() == 1 ? TaskHeapLimit.ANY : TaskHeapLimit.upTo(PART_ROW_BYTES);
                allowance.run(() -> repositioned.addAll(store(part, consumer, dispatcher::dispatch)));
            } catch (RuntimeException e) {
                FatalErrors.haltIfFatal(e);
                if (DatabaseOutageClassifier.isOutage(e) || part.isEmpty()) {
                    throw e;
                }
                if (part.size() == 1) {
                    repositioned.addAll(store(
                            part, consumer, taken -> taken.forEach(record -> dispatcher.parkUnstorable(record, e))));
                } else {
                    parts.push(part.subList(part.size() / 2, part.size()));
                    parts.push(part.subList(0, part.size() / 2));
                }
            }
        }
    }

    private static Deque<List<ConsumerRecord<byte[], byte[]>>> splitBySize(
            List<ConsumerRecord<byte[], byte[]>> records) {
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

    /**
     * Stores the records in one transaction, and returns the partitions whose records were dropped because the consumer
     * had to seek.
     */
    private Set<TopicPartition> store(
            List<ConsumerRecord<byte[], byte[]>> records,
            Consumer<?, ?> consumer,
            java.util.function.Consumer<List<ConsumerRecord<byte[], byte[]>>> take) {
        var advanced = new HashMap<TopicPartition, Long>();
        var repositioned = new HashMap<TopicPartition, Long>();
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
                    repositioned.put(partition, offset);
                }
            }
            take.accept(taken);
            offsets.write(descriptions, advanced);
        });
        repositioned.forEach(consumer::seek);
        readingFrom.putAll(advanced);
        readingFrom.putAll(repositioned);
        return repositioned.keySet();
    }

    private void copyOffsetsToKafka(List<ConsumerRecord<byte[], byte[]>> records, Consumer<?, ?> consumer) {
        consumer.commitAsync(
                records.stream()
                        .map(TransactionalBatchListener::partitionOf)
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
