package dev.steward.client.readmodel;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.steward.client.DeadLetter;
import dev.steward.client.InvalidKafkaRecord;
import dev.steward.events.Message;
import dev.steward.events.MessageType;
import dev.steward.events.Versions;
import dev.steward.events.input.Event;
import dev.steward.events.input.UnitDead;
import dev.steward.events.report.Report;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Sorts events and reports by time, and marks the events that did not take full effect. An event is marked if it was
 * parked, if it arrived after a higher version, or if a higher version followed before any report had observed it.
 */
public final class EventHistory {
    /** After this time Kafka may have compacted a report away, so its absence proves nothing. */
    private static final Duration COMPACTION_LAG = Duration.ofDays(7);

    /** One event or report. The message is null if the record is not valid. */
    public record Entry(
            Instant time,
            String type,
            @Nullable Message message,
            @Nullable SupersedingEvent overtaken,
            @Nullable Parking parked) {}

    /**
     * Says why a record was rejected.
     *
     * @param letter the dead letter's id, or null until a service has parked the record
     * @param cause the error, or an empty string if the dead letter is too old to be in memory
     */
    public record Parking(@Nullable String letter, String cause) {}

    private record Lane(String subject, String name) {}

    private record ObservedVersion(Lane lane, long version) {}

    private final ReadModel readModel;
    private final Map<String, String> causes;
    private final Set<ObservedVersion> observed;
    private final Instant compactedBefore;
    private final ReadModel replay = new ReadModel(0);
    private final List<Entry> entries = new ArrayList<>();

    /** Holds the indexes of the events that no report observes and that no higher event has overtaken yet. */
    private final Map<Lane, List<Integer>> unobserved = new HashMap<>();

    private EventHistory(List<TimestampedEventPayload> messages, ReadModel readModel, Instant now) {
        this.readModel = readModel;
        this.causes =
                readModel.deadLetters().stream().collect(toMap(DeadLetter::id, DeadLetter::cause, (first, _) -> first));
        this.observed = messages.stream()
                .flatMap(timed -> timed.message() instanceof Report report ? observedVersions(report) : Stream.empty())
                .collect(toSet());
        this.compactedBefore = now.minus(COMPACTION_LAG);
    }

    /** Returns the entries, oldest first. */
    public static List<Entry> of(
            List<TimestampedEventPayload> messages,
            List<InvalidKafkaRecord> invalid,
            ReadModel readModel,
            Instant now) {
        var history = new EventHistory(messages, readModel, now);
        messages.stream()
                .sorted(comparing(TimestampedEventPayload::time)
                        .thenComparing(timed -> timed.message() instanceof Report))
                .forEach(history::add);
        invalid.forEach(history::add);
        return history.entries.stream().sorted(comparing(Entry::time)).toList();
    }

    private void add(InvalidKafkaRecord record) {
        String letter = readModel
                .parked()
                .deadLetterId(record.position(), record.time())
                .orElse(null);
        entries.add(new Entry(record.time(), record.type(), null, null, new Parking(letter, record.cause())));
    }

    private void add(TimestampedEventPayload timed) {
        Message message = timed.message();
        Parking parked = readModel
                .parked()
                .deadLetterId(timed.position(), timed.time())
                .map(letter -> new Parking(letter, causes.getOrDefault(letter, "")))
                .orElse(null);
        SupersedingEvent overtaken = null;
        if (message instanceof Report report) {
            observedVersions(report).forEach(this::markSkipped);
        } else if (parked == null && message instanceof Event event && !(event instanceof UnitDead)) {
            EventAndReportProjection current = readModel.subjectOf(event);
            overtaken = current.losesTie(event) ? current.overtakenBy(event).orElse(null) : overtakenBy(event);
            replay.add(timed);
            var lane = new Lane(event.key(), Versions.lane(event));
            if (overtaken == null
                    && timed.time().isAfter(compactedBefore)
                    && !observed.contains(new ObservedVersion(lane, event.version()))) {
                unobserved.computeIfAbsent(lane, _ -> new ArrayList<>()).add(entries.size());
            }
        }
        entries.add(new Entry(timed.time(), MessageType.of(message).type(), message, overtaken, parked));
    }

    private void markSkipped(ObservedVersion observedVersion) {
        unobserved.getOrDefault(observedVersion.lane(), new ArrayList<>()).removeIf(index -> {
            Entry entry = entries.get(index);
            if (entry.message() instanceof Event event && event.version() < observedVersion.version()) {
                entries.set(index, new Entry(entry.time(), entry.type(), event, overtakenBy(event), null));
                return true;
            }
            return false;
        });
    }

    private @Nullable SupersedingEvent overtakenBy(Event event) {
        return replay.subjectOf(event).overtakenBy(event).orElse(null);
    }

    private Stream<ObservedVersion> observedVersions(Report report) {
        String subject = readModel.subjectOf(report).key();
        return report.observed().entrySet().stream()
                .map(lane -> new ObservedVersion(new Lane(subject, lane.getKey()), lane.getValue()));
    }
}
