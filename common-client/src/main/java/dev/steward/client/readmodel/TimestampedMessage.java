package dev.steward.client.readmodel;

import dev.steward.client.RecordPosition;
import dev.steward.events.Message;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * An event or a report with the timestamp of its Kafka record.
 *
 * @param position the record's position, or null if the message was not read from Kafka
 */
public record TimestampedMessage(
        Instant time, Message message, @Nullable RecordPosition position) {
    public TimestampedMessage(Instant time, Message message) {
        this(time, message, null);
    }
}
