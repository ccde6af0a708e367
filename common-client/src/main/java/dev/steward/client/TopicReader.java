package dev.steward.client;

import dev.steward.events.Topic;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.jspecify.annotations.Nullable;

/**
 * Reads every committed record from the beginning, including those of topics that appear later. It joins no consumer
 * group and creates no topic. For one thread at a time.
 */
public final class TopicReader implements AutoCloseable {
    private static final Duration DISCOVERY_INTERVAL = Duration.ofMillis(250);
    private static final Duration DISCOVERY_TIMEOUT = Duration.ofSeconds(1);

    private final KafkaConnection connection;
    private final KafkaConsumer<byte[], byte[]> consumer;
    private final Map<String, Topic> topics;
    private long discoveryDue = System.nanoTime();
    private @Nullable Map<TopicPartition, Long> goal;
    private long lastHeard;

    private TopicReader(KafkaConnection connection, KafkaConsumer<byte[], byte[]> consumer, Set<Topic.Kind> kinds) {
        this.connection = connection;
        this.consumer = consumer;
        this.topics = Stream.of(Topic.values())
                .filter(topic -> kinds.contains(topic.kind()))
                .collect(Collectors.toMap(connection::name, topic -> topic));
    }

    public static TopicReader open(KafkaConnection connection, Set<Topic.Kind> kinds) {
        Map<String, Object> settings = connection.with(Map.of(
                ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG,
                false,
                ConsumerConfig.ISOLATION_LEVEL_CONFIG,
                "read_committed",
                ConsumerConfig.AUTO_OFFSET_RESET_CONFIG,
                "earliest",
                ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG,
                false,
                // Other requests queue behind a waiting fetch.
                ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG,
                50,
                ConsumerConfig.DEFAULT_API_TIMEOUT_MS_CONFIG,
                (int) connection.patience().toMillis()));
        return new TopicReader(
                connection,
                connection.attempt(
                        () -> new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer())),
                kinds);
    }

    /** Returns as soon as there are records, or empty after about the timeout, also while Kafka is down. */
    public List<ReceivedRecord> poll(Duration timeout) {
        long deadline = System.nanoTime() + timeout.toNanos();
        List<ReceivedRecord> records = new ArrayList<>();
        do {
            discoverIfDue();
            fetch(Duration.ofNanos(Math.clamp(deadline - System.nanoTime(), 0, DISCOVERY_INTERVAL.toNanos())), records);
        } while (records.isEmpty() && deadline - System.nanoTime() > 0);
        return records;
    }

    /**
     * Whether {@link #poll} has returned all that the topics held when this was first asked. After a yes, the next call
     * takes a new mark. So polling until a yes always ends, however busy the topics are.
     *
     * @throws org.apache.kafka.common.KafkaException if Kafka does not answer
     */
    public boolean caughtUp() {
        return connection.attempt(this::reachedGoal);
    }

    /** Passes on all that the topics hold now and that has not been returned before. */
    public void catchUp(Consumer<ReceivedRecord> reader) {
        while (!caughtUp()) {
            poll(Duration.ofMillis(100)).forEach(reader);
        }
    }

    /** Whether the topic was there when Kafka was last asked. */
    public boolean hasFound(Topic topic) {
        return consumer.assignment().stream().anyMatch(partition -> topics.get(partition.topic()) == topic);
    }

    @Override
    public void close() {
        consumer.close();
    }

    private boolean reachedGoal() {
        // With no news for this long, asking again shows whether Kafka is still there.
        if (goal == null
                || System.nanoTime() - lastHeard > connection.patience().toNanos()) {
            discover(connection.patience());
            goal = consumer.endOffsets(consumer.assignment());
            lastHeard = System.nanoTime();
        }
        boolean reached = goal.entrySet().stream().allMatch(end -> consumer.position(end.getKey()) >= end.getValue());
        if (reached) {
            goal = null;
        }
        return reached;
    }

    private void discoverIfDue() {
        if (System.nanoTime() - discoveryDue < 0) {
            return;
        }
        try {
            discover(DISCOVERY_TIMEOUT);
        } catch (TimeoutException _) {
            // An outage is waited out: the next round asks again.
        } catch (KafkaException e) {
            throw connection.explain(e);
        }
        discoveryDue = System.nanoTime() + DISCOVERY_INTERVAL.toNanos();
    }

    private void discover(Duration timeout) {
        Set<TopicPartition> partitions = new HashSet<>(consumer.assignment());
        for (String topic : topics.keySet()) {
            consumer.partitionsFor(topic, timeout)
                    .forEach(found -> partitions.add(new TopicPartition(topic, found.partition())));
        }
        if (!partitions.equals(consumer.assignment())) {
            consumer.assign(partitions);
        }
    }

    private void fetch(Duration wait, List<ReceivedRecord> records) {
        if (consumer.assignment().isEmpty()) {
            pause(wait);
            return;
        }
        for (ConsumerRecord<byte[], byte[]> record : connection.attempt(() -> consumer.poll(wait))) {
            lastHeard = System.nanoTime();
            records.add(new ReceivedRecord(Objects.requireNonNull(topics.get(record.topic())), record));
        }
    }

    private static void pause(Duration wait) {
        try {
            Thread.sleep(wait);
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        }
    }
}
