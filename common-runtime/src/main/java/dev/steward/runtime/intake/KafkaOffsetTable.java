package dev.steward.runtime.intake;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.TopicPartition;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * Stores how far each partition has been read. The offsets that are committed to Kafka are only a copy for lag tools.
 * Each offset is stored with its topic id, so a topic that was deleted and recreated is read from its beginning.
 */
class KafkaOffsetTable {
    private final JdbcClient jdbc;

    KafkaOffsetTable(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** Keeps other replicas from storing a batch until this transaction ends. */
    void lock() {
        jdbc.sql("LOCK TABLE intake_offset IN EXCLUSIVE MODE").update();
    }

    /** Returns the next offset to read, for each partition of these topics that has been read before. */
    Map<TopicPartition, Long> read(Map<String, TopicDescription> topics) {
        var offsets = new HashMap<TopicPartition, Long>();
        jdbc.sql("SELECT topic, partition, next_offset FROM intake_offset WHERE topic_id = ANY (?::text[])")
                .param(topics.values().stream()
                        .map(topic -> topic.topicId().toString())
                        .toArray(String[]::new))
                .query(row -> {
                    offsets.put(
                            new TopicPartition(row.getString("topic"), row.getInt("partition")),
                            row.getLong("next_offset"));
                });
        return offsets;
    }

    void write(Map<String, TopicDescription> topics, Map<TopicPartition, Long> offsets) {
        offsets.forEach((partition, offset) -> jdbc.sql("""
                INSERT INTO intake_offset (topic, partition, topic_id, next_offset) VALUES (?, ?, ?, ?)
                ON CONFLICT (topic, partition) DO UPDATE SET topic_id = excluded.topic_id, next_offset = excluded.next_offset
                """)
                .params(
                        partition.topic(),
                        partition.partition(),
                        requireNonNull(topics.get(partition.topic())).topicId().toString(),
                        offset)
                .update());
    }
}
