package dev.steward.client.readmodel;

import dev.steward.client.DeadLetter;
import dev.steward.client.KafkaRecordPosition;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds the dead letter that an input record has become. */
public final class DeadLetterIndex {
    /** A recreated topic reuses its offsets, so the timestamp is part of a record's identity. */
    private record Origin(@Nullable KafkaRecordPosition position, Instant time) {}

    private final Map<Origin, String> deadLetterIds = new HashMap<>();

    DeadLetterIndex() {}

    /** Returns the id of the dead letter that this record has become. */
    public Optional<String> deadLetterId(@Nullable KafkaRecordPosition position, Instant time) {
        return Optional.ofNullable(deadLetterIds.get(new Origin(position, time)));
    }

    boolean contains(TimestampedEventPayload timed) {
        return deadLetterId(timed.position(), timed.time()).isPresent();
    }

    void add(DeadLetter letter) {
        deadLetterIds.putIfAbsent(new Origin(letter.origin(), letter.originTime()), letter.id());
    }
}
