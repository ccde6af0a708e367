package dev.steward.minion.selfrun;

import static java.util.Objects.requireNonNull;

import dev.steward.client.KafkaRecords;
import dev.steward.events.InvalidEventException;
import dev.steward.events.Message;
import dev.steward.events.Topic;
import dev.steward.events.value.ModelUuid;
import dev.steward.minion.migration.rules.DesiredMigration;
import dev.steward.runtime.topics.TopicAdmin;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads all that was ever said about one model's migrations. It joins no consumer group. For one thread. */
final class MigrationEventReader implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(MigrationEventReader.class);
    private static final Set<Topic> READ = Set.of(Topic.MIGRATIONS, Topic.MODELS);
    private static final Duration POLL = Duration.ofSeconds(1);
    /** An idle feed asks Kafka a question this often, and so notices an outage or a new partition. */
    private static final Duration IDLE = Duration.ofSeconds(10);

    private final ModelUuid uuid;
    private final TopicAdmin topics;
    private final Map<String, Topic> names;
    private final Map<String, Object> settings;
    private @Nullable Consumer<byte[], byte[]> consumer;
    private DesiredMigration model = DesiredMigration.NONE;

    MigrationEventReader(ModelUuid uuid, TopicAdmin topics, Map<String, Object> settings) {
        this.uuid = uuid;
        this.topics = topics;
        this.names = topics.byName(READ);
        this.settings = new HashMap<>(settings);
        this.settings.put(ConsumerConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, (int) IDLE.toMillis());
    }

    /** Waits a while for news, unless it is the first call, and returns once it has read all that Kafka has. */
    DesiredMigration catchUp() throws ExecutionException, InterruptedException {
        if (consumer == null) {
            topics.create(Set.of(Topic.MIGRATIONS, Topic.MODELS, Topic.MIGRATION_REPORTS));
            consumer = new KafkaConsumer<>(settings);
        } else if (!consumer.assignment().isEmpty()) {
            consumer.poll(IDLE).forEach(this::take);
        }
        Consumer<byte[], byte[]> kafka = consumer;
        Map<TopicPartition, Long> ends = ends(kafka);
        while (ends.entrySet().stream().anyMatch(end -> kafka.position(end.getKey()) < end.getValue())) {
            var records = kafka.poll(POLL);
            records.forEach(this::take);
            if (records.isEmpty()) {
                ends = ends(kafka);
            }
        }
        return model;
    }

    @Override
    public void close() {
        if (consumer != null) {
            consumer.close();
        }
    }

    private Map<TopicPartition, Long> ends(Consumer<?, ?> kafka) {
        var partitions = new HashSet<TopicPartition>();
        for (String topic : names.keySet()) {
            var found = kafka.partitionsFor(topic);
            if (found.isEmpty()) {
                throw new IllegalStateException("Kafka has no topic " + topic);
            }
            found.forEach(partition -> partitions.add(new TopicPartition(topic, partition.partition())));
        }
        if (!partitions.equals(kafka.assignment())) {
            kafka.assign(partitions);
        }
        return kafka.endOffsets(partitions);
    }

    private void take(ConsumerRecord<byte[], byte[]> record) {
        try {
            Message message = KafkaRecords.decode(requireNonNull(names.get(record.topic())), record)
                    .data();
            if (message.key().equals(uuid.value())) {
                model = model.with(message);
            }
        } catch (InvalidEventException e) {
            log.debug(
                    "Skipping {}-{}@{}, which a service parks: {}",
                    record.topic(),
                    record.partition(),
                    record.offset(),
                    e.getMessage());
        }
    }
}
