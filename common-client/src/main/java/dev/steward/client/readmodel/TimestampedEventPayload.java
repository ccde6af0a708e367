package dev.steward.client.readmodel;

import dev.steward.client.KafkaRecordPosition;
import dev.steward.events.Message;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * An event or a report with the timestamp of its Kafka record.
 *
 * @param position the record's position, or null if the message was not read from Kafka
 */
public record TimestampedEventPayload(
        Instant time, Message message, @Nullable KafkaRecordPosition position) {
    public TimestampedEventPayload(Instant time, Message message) {
        this(time, message, null);
    }
}
