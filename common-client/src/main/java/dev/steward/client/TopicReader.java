package dev.steward.client;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.steward.events.Topic;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.jspecify.annotations.Nullable;

/**
 * Reads every committed record of some topics from the beginning, and tells when it has reached their end. It joins no
 * consumer group and creates no topic. It is not thread-safe.
 */
public final class TopicReader implements AutoCloseable {
    private static final Duration DISCOVERY_INTERVAL = Duration.ofMillis(250);
    private static final Duration DISCOVERY_TIMEOUT = Duration.ofSeconds(1);
    private static final Duration POLL_TIMEOUT = Duration.ofMillis(100);

    private final KafkaConnection connection;
    private final KafkaConsumer<byte[], byte[]> consumer;
    private final Map<String, Topic> topicsByName;
    private final boolean topicsMustExist;
    private long nextDiscovery = System.nanoTime();
    private long lastResponse;

    /** The end offsets that have not been reached yet, or null if the next check must ask Kafka for new ones. */
    private @Nullable Map<TopicPartition, Long> pendingEnds;

    private TopicReader(KafkaConnection connection, Set<Topic> topics, boolean topicsMustExist) {
        this.connection = connection;
        this.consumer = newConsumer(connection);
        this.topicsByName = topics.stream().collect(toMap(connection::name, topic -> topic));
        this.topicsMustExist = topicsMustExist;
    }

    /** Opens a reader of all topics of these kinds. A missing topic counts as empty, and is read once it appears. */
    public static TopicReader open(KafkaConnection connection, Set<Topic.Kind> kinds) {
        Set<Topic> topics = Stream.of(Topic.values())
                .filter(topic -> kinds.contains(topic.kind()))
                .collect(toSet());
        return new TopicReader(connection, topics, false);
    }

    /** Opens a reader of these topics. While one of them is missing, asking whether it has caught up throws. */
    public static TopicReader openExisting(KafkaConnection connection, Set<Topic> topics) {
        return new TopicReader(connection, topics, true);
    }

    /** Returns as soon as there are records. Returns none after about the timeout, even if Kafka is down. */
    public List<ReceivedKafkaRecord> poll(Duration timeout) {
        long deadline = System.nanoTime() + timeout.toNanos();
        List<ReceivedKafkaRecord> records = new ArrayList<>();
        do {
            discoverIfDue();
            fetch(Duration.ofNanos(Math.clamp(deadline - System.nanoTime(), 0, DISCOVERY_INTERVAL.toNanos())), records);
        } while (records.isEmpty() && deadline - System.nanoTime() > 0);
        return records;
    }

    /**
     * Returns whether {@link #poll} has returned all that the topics held at the first call of this method. Polling
     * until it is true therefore ends, however busy the topics are. The call after a true takes new end offsets.
     *
     * @throws KafkaException if Kafka does not answer
     */
    public boolean caughtUp() {
        // After a long silence, asking again shows whether Kafka is still there.
        boolean silent = System.nanoTime() - lastResponse > connection.timeout().toNanos();
        return reachedEnds(silent, (partition, end) -> consumer.position(partition) >= end);
    }

    /**
     * Returns what {@link #caughtUp} would for another consumer, which will read on from these offsets. A partition
     * without an offset starts at 0. This moves the reader's position, so do not also {@link #poll} the same reader.
     */
    public boolean caughtUpAt(Map<TopicPartition, Long> offsets) {
        return reachedEnds(true, (partition, end) -> !hasRecord(partition, offsets.getOrDefault(partition, 0L), end));
    }

    /** Passes the handler every record that the topics hold now and that has not been returned before. */
    public void catchUp(Consumer<ReceivedKafkaRecord> handler) {
        while (!caughtUp()) {
            poll(POLL_TIMEOUT).forEach(handler);
        }
    }

    /**
     * Waits up to the timeout for new records, and then catches up. Unlike {@link #poll}, it throws if Kafka is down, so
     * a loop around it notices an outage even while the topics are idle.
     */
    public void pollAndCatchUp(Duration timeout, Consumer<ReceivedKafkaRecord> handler) {
        poll(timeout).forEach(handler);
        catchUp(handler);
    }

    /** Returns whether the reader has found the topic in Kafka. */
    public boolean hasFound(Topic topic) {
        return consumer.assignment().stream().anyMatch(partition -> topicsByName.get(partition.topic()) == topic);
    }

    @Override
    public void close() {
        consumer.close();
    }

    private static KafkaConsumer<byte[], byte[]> newConsumer(KafkaConnection connection) {
        Map<String, Object> settings = connection.clientSettings(Map.ofEntries(
                Map.entry(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, false),
                Map.entry(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed"),
                Map.entry(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest"),
                Map.entry(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, false),
                Map.entry(ConsumerConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, (int)
                        connection.timeout().toMillis())));
        // Other requests to the broker queue behind a waiting fetch.
        settings.putIfAbsent(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 50);
        return connection.attempt(
                () -> new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer()));
    }

    private boolean reachedEnds(boolean askAgain, BiPredicate<TopicPartition, Long> isReached) {
        try {
            Map<TopicPartition, Long> pending = pendingEnds == null || askAgain ? fetchEnds() : pendingEnds;
            pending.entrySet().removeIf(end -> isReached.test(end.getKey(), end.getValue()));
            pendingEnds = pending.isEmpty() ? null : pending;
            return pending.isEmpty();
        } catch (KafkaException e) {
            // The topics may grow during an outage, so the next call takes new ends.
            pendingEnds = null;
            throw connection.explain(e);
        }
    }

    private Map<TopicPartition, Long> fetchEnds() {
        List<String> missing = discover(connection.timeout());
        if (topicsMustExist && !missing.isEmpty()) {
            throw new UnknownTopicOrPartitionException("Kafka has no topic " + missing.getFirst());
        }
        var ends = new HashMap<>(consumer.endOffsets(consumer.assignment()));
        lastResponse = System.nanoTime();
        if (pendingEnds != null) {
            // An end may only fall: a topic that has been recreated may never reach the old one's end.
            ends.keySet().retainAll(pendingEnds.keySet());
            pendingEnds.forEach((partition, end) -> ends.merge(partition, end, Math::min));
        }
        return ends;
    }

    /** Looks for a record in the range. Offsets alone cannot tell, because transaction markers take up offsets too. */
    private boolean hasRecord(TopicPartition partition, long from, long end) {
        if (from >= end) {
            return false;
        }
        consumer.pause(consumer.assignment());
        consumer.resume(List.of(partition));
        consumer.seek(partition, from);
        while (consumer.position(partition) < end) {
            var records = consumer.poll(POLL_TIMEOUT);
            if (!records.isEmpty()) {
                return records.iterator().next().offset() < end;
            }
        }
        return false;
    }

    private void discoverIfDue() {
        if (System.nanoTime() - nextDiscovery < 0) {
            return;
        }
        try {
            discover(DISCOVERY_TIMEOUT);
        } catch (TimeoutException _) {
            // Polling waits out an outage, and asks again after the interval.
        } catch (KafkaException e) {
            throw connection.explain(e);
        }
        nextDiscovery = System.nanoTime() + DISCOVERY_INTERVAL.toNanos();
    }

    /** Assigns the partitions that are new to the consumer, and returns the names of the topics that are missing. */
    private List<String> discover(Duration timeout) {
        Set<TopicPartition> partitions = new HashSet<>(consumer.assignment());
        List<String> missing = new ArrayList<>();
        for (String topic : topicsByName.keySet()) {
            var found = consumer.partitionsFor(topic, timeout);
            found.forEach(info -> partitions.add(new TopicPartition(topic, info.partition())));
            if (found.isEmpty()) {
                missing.add(topic);
            }
        }
        if (!partitions.equals(consumer.assignment())) {
            consumer.assign(partitions);
        }
        return missing;
    }

    private void fetch(Duration timeout, List<ReceivedKafkaRecord> records) {
        if (consumer.assignment().isEmpty()) {
            // Kafka's consumer refuses to poll without partitions.
            sleep(timeout);
            return;
        }
        for (ConsumerRecord<byte[], byte[]> record : connection.attempt(() -> consumer.poll(timeout))) {
            lastResponse = System.nanoTime();
            records.add(new ReceivedKafkaRecord(Objects.requireNonNull(topicsByName.get(record.topic())), record));
        }
    }

    private static void sleep(Duration duration) {
        try {
            Thread.sleep(duration);
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        }
    }
}
