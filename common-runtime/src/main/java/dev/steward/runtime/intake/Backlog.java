package dev.steward.runtime.intake;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;

/**
 * What the topics held when this was first asked, and whether the service's replicas have stored all of it. Offsets alone
 * cannot tell, because transaction markers take up offsets too; so it looks for a record that is still unread.
 */
final class Backlog implements AutoCloseable {
    private static final Duration POLL = Duration.ofMillis(50);

    private final Consumer<?, ?> consumer;
    private final Offsets offsets;
    private final Map<TopicPartition, Long> unfinished = new HashMap<>();
    private boolean measured;

    Backlog(Map<String, Object> consumerSettings, Offsets offsets) {
        var probe = new HashMap<>(consumerSettings);
        probe.remove(ConsumerConfig.GROUP_ID_CONFIG);
        probe.put(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 1);
        probe.put(ConsumerConfig.MAX_PARTITION_FETCH_BYTES_CONFIG, 16 << 10);
        probe.put(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 10);
        this.consumer = new KafkaConsumer<>(probe);
        this.offsets = offsets;
    }

    boolean isStored(Map<String, TopicDescription> topics) {
        if (!measured) {
            unfinished.putAll(consumer.endOffsets(topics.values().stream()
                    .flatMap(topic ->
                            topic.partitions().stream().map(part -> new TopicPartition(topic.name(), part.partition())))
                    .toList()));
            measured = true;
        }
        // A topic that has been made again may never reach the old one's end.
        consumer.endOffsets(Set.copyOf(unfinished.keySet()))
                .forEach((partition, end) -> unfinished.merge(partition, end, Math::min));
        Map<TopicPartition, Long> stored = offsets.read(topics);
        unfinished
                .entrySet()
                .removeIf(end -> !hasRecord(end.getKey(), stored.getOrDefault(end.getKey(), 0L), end.getValue()));
        return unfinished.isEmpty();
    }

    private boolean hasRecord(TopicPartition partition, long from, long end) {
        if (from >= end) {
            return false;
        }
        consumer.assign(List.of(partition));
        consumer.seek(partition, from);
        while (consumer.position(partition) < end) {
            var records = consumer.poll(POLL);
            if (!records.isEmpty()) {
                return records.iterator().next().offset() < end;
            }
        }
        return false;
    }

    @Override
    public void close() {
        consumer.close();
    }
}
