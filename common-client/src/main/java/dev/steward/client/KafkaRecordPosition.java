package dev.steward.client;

/** Identifies a record in Kafka. */
public record KafkaRecordPosition(String topic, int partition, long offset) {
    @Override
    public String toString() {
        return topic + "-" + partition + "@" + offset;
    }
}
