package dev.steward.cli.state;

import dev.steward.client.RecordPosition;
import dev.steward.events.Message;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * An event or a report, at the time that Kafka has for it.
 *
 * @param place null unless it was read from Kafka
 */
public record Moment(
        Instant time, Message message, @Nullable RecordPosition place) {
    public Moment(Instant time, Message message) {
        this(time, message, null);
    }
}
