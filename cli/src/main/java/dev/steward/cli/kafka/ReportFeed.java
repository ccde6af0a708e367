package dev.steward.cli.kafka;

import dev.steward.events.InvalidEventException;
import dev.steward.events.Topic;
import dev.steward.events.codec.Codec;
import dev.steward.events.report.Report;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.jspecify.annotations.Nullable;

/**
 * Reads every committed report from the beginning, including those of topics that appear later. It joins no consumer
 * group and creates no topic. For one thread at a time.
 */
public final class ReportFeed implements AutoCloseable {
    private static final Duration DISCOVERY_INTERVAL = Duration.ofMillis(250);
    private static final Duration DISCOVERY_TIMEOUT = Duration.ofSeconds(1);
    private static final int UNREADABLE_KEPT = 20;

    /** A report, and the record's value as it was on the topic. */
    @SuppressWarnings("ArrayRecordComponent") // The bytes are for showing and searching; entries are not compared.
    public record Entry(Report report, byte[] raw) {}

    private final Connection connection;
    private final Consumer<byte[], byte[]> consumer;
    private final Map<String, Topic> topics;
    private final List<String> unreadable = new ArrayList<>();
    private long discoveryDue = System.nanoTime();
    private @Nullable Map<TopicPartition, Long> goal;
    private long lastHeard;

    private ReportFeed(Connection connection, Consumer<byte[], byte[]> consumer, String prefix) {
        this.connection = connection;
        this.consumer = consumer;
        this.topics = Stream.of(Topic.values())
                .filter(topic -> topic.kind() == Topic.Kind.REPORT)
                .collect(Collectors.toMap(topic -> topic.nameUnder(prefix), topic -> topic));
    }

    public static ReportFeed open(String bootstrap, String prefix) {
        return open(bootstrap, prefix, Connection.DEFAULT_PATIENCE);
    }

    /** The patience is how long {@link #caughtUp} bears with a Kafka that does not answer. */
    public static ReportFeed open(String bootstrap, String prefix, Duration patience) {
        var connection = new Connection(bootstrap, patience);
        Map<String, Object> settings = Map.of(
                ConsumerConfig.BOOTSTRAP_SERVERS_CONFIG,
                bootstrap,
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
                (int) patience.toMillis());
        return new ReportFeed(
                connection,
                connection.attempt(
                        () -> new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer())),
                prefix);
    }

    /** Returns as soon as there are reports, or empty after about the timeout, also while Kafka is down. */
    public List<Entry> poll(Duration timeout) {
        long deadline = System.nanoTime() + timeout.toNanos();
        List<Entry> entries = new ArrayList<>();
        do {
            discoverIfDue();
            fetch(Duration.ofNanos(Math.clamp(deadline - System.nanoTime(), 0, DISCOVERY_INTERVAL.toNanos())), entries);
        } while (entries.isEmpty() && deadline - System.nanoTime() > 0);
        return entries;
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

    /** The place and the fault of the first few records that were skipped because they are not reports. */
    public List<String> unreadable() {
        return List.copyOf(unreadable);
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

    private void fetch(Duration wait, List<Entry> entries) {
        if (consumer.assignment().isEmpty()) {
            pause(wait);
            return;
        }
        for (ConsumerRecord<byte[], byte[]> record : consumer.poll(wait)) {
            lastHeard = System.nanoTime();
            // A record without a value only deletes its key from a compacted topic.
            if (record.value() != null) {
                read(record).ifPresent(entries::add);
            }
        }
    }

    private Optional<Entry> read(ConsumerRecord<byte[], byte[]> record) {
        try {
            Topic topic = Objects.requireNonNull(topics.get(record.topic()));
            return Optional.of(new Entry(
                    (Report) Codec.decode(topic, Map.of(), record.value()).data(), record.value()));
        } catch (InvalidEventException e) {
            if (unreadable.size() < UNREADABLE_KEPT) {
                unreadable.add(
                        record.topic() + "-" + record.partition() + "@" + record.offset() + ": " + e.getMessage());
            }
            return Optional.empty();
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
