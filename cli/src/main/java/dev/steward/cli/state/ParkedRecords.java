package dev.steward.cli.state;

import dev.steward.cli.kafka.DeadLetter;
import dev.steward.client.RecordPosition;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Knows which input records have become dead letters. */
public final class ParkedRecords {
    /** A topic that is made anew uses its offsets again, so the time is part of a record's identity. */
    private record Origin(@Nullable RecordPosition place, Instant time) {}

    private final Map<Origin, String> letterIds = new HashMap<>();

    ParkedRecords() {}

    /** Returns the id of the dead letter that this record has become. */
    public Optional<String> letterId(@Nullable RecordPosition place, Instant time) {
        return Optional.ofNullable(letterIds.get(new Origin(place, time)));
    }

    boolean contains(Moment moment) {
        return letterId(moment.place(), moment.time()).isPresent();
    }

    void add(DeadLetter letter) {
        letterIds.putIfAbsent(new Origin(letter.origin(), letter.originTime()), letter.id());
    }
}
