package dev.steward.cli.state;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.steward.cli.kafka.DeadLetter;
import dev.steward.cli.kafka.InvalidRecord;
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
 * Puts events and reports in order, and marks the events that did not get their way: those that were parked, those that
 * came after a higher one, and those that a higher one followed before any report had reflected them.
 */
public final class History {
    /** After this time Kafka may have compacted a report away, so its absence proves nothing. */
    private static final Duration REPORTS_KEPT = Duration.ofDays(7);

    /** The message is null for a record that is not valid. */
    public record Entry(
            Instant time,
            String type,
            @Nullable Message message,
            @Nullable Overtaking overtaken,
            @Nullable Parking parked) {}

    /** The letter's id is null until a service has parked the record. The cause is empty if the letter is too old. */
    public record Parking(@Nullable String letter, String cause) {}

    private record Lane(String subject, String name) {}

    private record Reflection(Lane lane, long version) {}

    private final World world;
    private final Map<String, String> causes;
    private final Set<Reflection> reflected;
    private final Instant compactedBefore;
    private final World replay = new World(0);
    private final List<Entry> entries = new ArrayList<>();

    /** The indexes of the entries that no report will ever reflect, and that no higher event has overtaken yet. */
    private final Map<Lane, List<Integer>> unreflected = new HashMap<>();

    private History(List<Moment> moments, World world, Instant now) {
        this.world = world;
        this.causes = world.letters().stream().collect(toMap(DeadLetter::id, DeadLetter::cause, (first, _) -> first));
        this.reflected = moments.stream()
                .flatMap(moment -> moment.message() instanceof Report report ? reflections(report) : Stream.empty())
                .collect(toSet());
        this.compactedBefore = now.minus(REPORTS_KEPT);
    }

    /** Returns the entries, oldest first. */
    public static List<Entry> of(List<Moment> moments, List<InvalidRecord> invalid, World world, Instant now) {
        var history = new History(moments, world, now);
        moments.stream()
                .sorted(comparing(Moment::time).thenComparing(moment -> moment.message() instanceof Report))
                .forEach(history::add);
        invalid.forEach(history::add);
        return history.entries.stream().sorted(comparing(Entry::time)).toList();
    }

    private void add(InvalidRecord record) {
        String letter = world.parked().letterId(record.place(), record.time()).orElse(null);
        entries.add(new Entry(record.time(), record.type(), null, null, new Parking(letter, record.cause())));
    }

    private void add(Moment moment) {
        Message message = moment.message();
        Parking parked = world.parked()
                .letterId(moment.place(), moment.time())
                .map(letter -> new Parking(letter, causes.getOrDefault(letter, "")))
                .orElse(null);
        Overtaking overtaken = null;
        if (message instanceof Report report) {
            reflections(report).forEach(this::markSkipped);
        } else if (parked == null && message instanceof Event event && !(event instanceof UnitDead)) {
            Subject today = world.subjectOf(event);
            overtaken = today.losesTie(event) ? today.overtaking(event).orElse(null) : overtaking(event);
            replay.note(moment);
            var lane = new Lane(event.key(), Versions.lane(event));
            if (overtaken == null
                    && moment.time().isAfter(compactedBefore)
                    && !reflected.contains(new Reflection(lane, event.version()))) {
                unreflected.computeIfAbsent(lane, _ -> new ArrayList<>()).add(entries.size());
            }
        }
        entries.add(new Entry(moment.time(), MessageType.of(message).type(), message, overtaken, parked));
    }

    private void markSkipped(Reflection reflection) {
        unreflected.getOrDefault(reflection.lane(), new ArrayList<>()).removeIf(index -> {
            Entry entry = entries.get(index);
            if (entry.message() instanceof Event event && event.version() < reflection.version()) {
                entries.set(index, new Entry(entry.time(), entry.type(), event, overtaking(event), null));
                return true;
            }
            return false;
        });
    }

    private @Nullable Overtaking overtaking(Event event) {
        return replay.subjectOf(event).overtaking(event).orElse(null);
    }

    private Stream<Reflection> reflections(Report report) {
        String subject = world.subjectOf(report).key();
        return report.observed().entrySet().stream()
                .map(lane -> new Reflection(new Lane(subject, lane.getKey()), lane.getValue()));
    }
}
