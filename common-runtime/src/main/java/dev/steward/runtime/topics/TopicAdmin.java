package dev.steward.runtime.topics;

import static java.util.stream.Collectors.toMap;

import dev.steward.events.Topic;
import dev.steward.runtime.settings.RuntimeProperties;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.ListOffsetsResult.ListOffsetsResultInfo;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.TopicExistsException;
import org.springframework.kafka.KafkaException;
import org.springframework.kafka.core.KafkaAdmin;

/** Names, creates and describes this installation's topics. Each call to Kafka opens its own connection. */
public class TopicAdmin {
    private static final Duration UNCOMPACTED_HISTORY = Duration.ofDays(7);
    private static final int SAFE_REPLICAS = 3;

    private final KafkaAdmin kafka;
    private final RuntimeProperties.TopicSettings settings;
    private final Duration pollInterval;

    TopicAdmin(KafkaAdmin kafka, RuntimeProperties properties) {
        this.kafka = kafka;
        this.settings = properties.topics();
        this.pollInterval = properties.pollInterval();
    }

    public String name(Topic topic) {
        return topic.nameUnder(settings.prefix());
    }

    public Map<String, Topic> byName(Set<Topic> topics) {
        return topics.stream().collect(toMap(this::name, topic -> topic));
    }

    /**
     * Creates the topics that are missing, and leaves the others as they are, so that operators can make their own.
     * {@link KafkaAdmin#createOrModifyTopics} would add partitions to those, which breaks the order of a key's records.
     */
    public void create(Set<Topic> topics) throws ExecutionException, InterruptedException {
        try (Admin admin = Admin.create(kafka.getConfigurationProperties())) {
            Set<String> existing = admin.listTopics().names().get();
            short replicas = replicationFactor(admin);
            List<NewTopic> missing = topics.stream()
                    .filter(topic -> !existing.contains(name(topic)))
                    .map(topic -> new NewTopic(name(topic), settings.partitions(), replicas)
                            .configs(configuration(topic, replicas)))
                    .toList();
            for (var creation : admin.createTopics(missing).values().values()) {
                try {
                    creation.get();
                } catch (ExecutionException e) {
                    if (!(e.getCause() instanceof TopicExistsException)) {
                        throw e;
                    }
                }
            }
        }
    }

    /** Returns the topics as the brokers know them now, by name. */
    public Map<String, TopicDescription> describe(Set<Topic> topics) {
        return kafka.describeTopics(byName(topics).keySet().toArray(String[]::new));
    }

    /** Returns the highest timestamp on these topics, or a time before 1970 if they are empty. */
    public Instant newestRecord(Set<Topic> topics) throws ExecutionException, InterruptedException {
        Map<TopicPartition, OffsetSpec> partitions = eachPartition(topics, OffsetSpec.maxTimestamp());
        try (Admin admin = Admin.create(kafka.getConfigurationProperties())) {
            return Instant.ofEpochMilli(admin.listOffsets(partitions).all().get().values().stream()
                    .mapToLong(found -> found.timestamp())
                    .max()
                    .orElse(-1));
        }
    }

    /**
     * Waits until the transactions that are open on these topics have ended. Until then a reader sees neither their records
     * nor those that follow, although Kafka has acknowledged them.
     */
    public void awaitOpenTransactions(Set<Topic> topics) throws InterruptedException {
        Map<TopicPartition, OffsetSpec> partitions = eachPartition(topics, OffsetSpec.latest());
        var ends = new HashMap<TopicPartition, Long>();
        try (Admin admin = Admin.create(kafka.getConfigurationProperties())) {
            while (true) {
                // An end may only fall: a topic that has been recreated may never reach the old one's end.
                listOffsets(admin, partitions, IsolationLevel.READ_UNCOMMITTED)
                        .forEach((partition, end) -> ends.merge(partition, end.offset(), Math::min));
                if (listOffsets(admin, partitions, IsolationLevel.READ_COMMITTED).entrySet().stream()
                        .allMatch(stable -> stable.getValue().offset() >= ends.getOrDefault(stable.getKey(), 0L))) {
                    return;
                }
                Thread.sleep(pollInterval);
            }
        }
    }

    private Map<TopicPartition, OffsetSpec> eachPartition(Set<Topic> topics, OffsetSpec wanted) {
        return describe(topics).values().stream()
                .flatMap(topic ->
                        topic.partitions().stream().map(part -> new TopicPartition(topic.name(), part.partition())))
                .collect(toMap(partition -> partition, _ -> wanted));
    }

    private static Map<TopicPartition, ListOffsetsResultInfo> listOffsets(
            Admin admin, Map<TopicPartition, OffsetSpec> partitions, IsolationLevel isolation)
            throws InterruptedException {
        try {
            return admin.listOffsets(partitions, new ListOffsetsOptions(isolation))
                    .all()
                    .get();
        } catch (ExecutionException e) {
            throw new KafkaException("Kafka did not list the offsets", e);
        }
    }

    private short replicationFactor(Admin admin) throws ExecutionException, InterruptedException {
        Short given = settings.replicationFactor();
        return given != null
                ? given
                : (short) Math.min(
                        SAFE_REPLICAS, admin.describeCluster().nodes().get().size());
    }

    private static Map<String, String> configuration(Topic topic, short replicas) {
        var configuration = new HashMap<>(
                switch (topic.kind()) {
                    case INPUT, DEAD_LETTER ->
                        Map.of(
                                TopicConfig.CLEANUP_POLICY_CONFIG, TopicConfig.CLEANUP_POLICY_DELETE,
                                TopicConfig.RETENTION_MS_CONFIG, "-1",
                                TopicConfig.RETENTION_BYTES_CONFIG, "-1");
                    case REPORT, INTERNAL ->
                        Map.of(
                                TopicConfig.CLEANUP_POLICY_CONFIG,
                                TopicConfig.CLEANUP_POLICY_COMPACT,
                                TopicConfig.MIN_COMPACTION_LAG_MS_CONFIG,
                                Long.toString(UNCOMPACTED_HISTORY.toMillis()));
                });
        configuration.put(TopicConfig.MIN_IN_SYNC_REPLICAS_CONFIG, replicas >= SAFE_REPLICAS ? "2" : "1");
        // A broker limits a record's compressed size. Without compression, that limit also bounds the memory that a
        // reader needs.
        configuration.put(TopicConfig.COMPRESSION_TYPE_CONFIG, "uncompressed");
        return configuration;
    }
}
