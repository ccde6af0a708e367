package dev.steward.client;

import dev.steward.events.Message;
import dev.steward.events.Topic;
import java.time.Instant;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** A Kafka record together with the topic of Steward's that it was read from. */
public record ReceivedKafkaRecord(Topic topic, ConsumerRecord<byte[], byte[]> record) {
    public KafkaRecordPosition position() {
        return new KafkaRecordPosition(record.topic(), record.partition(), record.offset());
    }

    public Instant time() {
        return Instant.ofEpochMilli(record.timestamp());
    }

    /** Decodes the record. Throws {@code InvalidEventException} if it holds no valid message. */
    public Message message() {
        return KafkaRecords.decode(topic, record).data();
    }

    public Map<String, byte[]> headers() {
        return KafkaRecords.headers(record);
    }
}
