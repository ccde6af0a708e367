package dev.steward.client.readmodel;

import static java.util.Comparator.comparing;

import dev.steward.events.Message;
import dev.steward.events.Versions;
import dev.steward.events.input.Event;
import dev.steward.events.input.UnitDead;
import dev.steward.events.report.MigrationReported;
import dev.steward.events.report.Report;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Holds the current event and the latest report of each type for one subject. A subject is a model, an application or
 * an external controller.
 */
public abstract sealed class EventAndReportProjection
        permits ModelProjection, ApplicationProjection, JujuControllerProjection {
    private final DeadLetterIndex parked;
    private final Map<Class<?>, HighestEventVersionTracker> events = new HashMap<>();
    private final Map<Class<?>, TimestampedEventPayload> reports = new HashMap<>();
    private final Deque<TimestampedEventPayload> timeline = new ArrayDeque<>(0);

    EventAndReportProjection(DeadLetterIndex parked) {
        this.parked = parked;
    }

    /** Returns the Kafka key of its events and reports. */
    public abstract String key();

    /** Returns the name to use in messages, such as {@code application shop/db}. */
    public abstract String label();

    /** Returns the model that this subject is or belongs to. */
    public Optional<ModelProjection> enclosingModel() {
        return switch (this) {
            case ModelProjection model -> Optional.of(model);
            case ApplicationProjection application -> Optional.of(application.model());
            case JujuControllerProjection _ -> Optional.empty();
        };
    }

    /** Returns the highest event of this type that has not been parked, or the newest report. */
    public <M extends Message> Optional<M> latest(Class<M> type) {
        return current(type).map(timed -> type.cast(timed.message()));
    }

    /** Returns when the event was sent or, for a report, when its status and reason were first reported. */
    public Instant since(Message latest) {
        return current(latest.getClass()).orElseThrow().time();
    }

    /**
     * Returns the subject's highest version in any lane, plus one. A sender that counts its versions is therefore
     * passed by one step only. A version at the upper limit is ignored, because it would block the other lanes too.
     */
    public long nextVersion(Instant now) {
        long limit = Versions.highestAt(now.plus(Versions.CLOCK_SKEW));
        Stream<Long> observed =
                reports.values().stream().flatMap(timed -> ((Report) timed.message()).observed().values().stream());
        return 1
                + Stream.concat(observed, effectiveEvents().map(Event::version))
                        .filter(version -> version <= limit)
                        .reduce(0L, Math::max);
    }

    /** Returns the event that has won over this one, if any has. */
    public Optional<SupersedingEvent> overtakenBy(Event event) {
        return SupersedingEvent.of(event, effectiveEvents().toList());
    }

    /** Returns whether another event has this one's version, and wins over it. */
    public boolean losesTie(Event event) {
        return SupersedingEvent.of(
                        event,
                        effectiveEvents()
                                .filter(other -> other.version() == event.version())
                                .toList())
                .isPresent();
    }

    /** Returns whether an event of the same type and version has other data. A service will park one of the two. */
    public boolean hasVersionConflict(Event event) {
        HighestEventVersionTracker tracker = events.get(event.getClass());
        return tracker != null && tracker.hasVersionConflict(event);
    }

    /** Returns the most recent events and reports, oldest first. */
    public List<TimestampedEventPayload> timeline() {
        return timeline.stream()
                .sorted(comparing(TimestampedEventPayload::time))
                .toList();
    }

    Stream<Event> effectiveEvents() {
        return events.values().stream().flatMap(tracker -> tracker.event().stream());
    }

    DeadLetterIndex parked() {
        return parked;
    }

    void add(TimestampedEventPayload timed, int timelineLength) {
        Message message = timed.message();
        if (latest(message.getClass()).filter(message::equals).isEmpty()) {
            timeline.add(timed);
            if (timeline.size() > timelineLength) {
                timeline.remove(Collections.min(timeline, comparing(TimestampedEventPayload::time)));
            }
        }
        switch (message) {
            // The provisioner chooses a unit's version, and one agent's answer is not the state of the subject.
            case UnitDead _, MigrationReported _ -> {}
            case Event _ ->
                events.computeIfAbsent(message.getClass(), _ -> new HighestEventVersionTracker(parked))
                        .add(timed);
            default -> reports.merge(message.getClass(), timed, EventAndReportProjection::laterReport);
        }
    }

    private Optional<TimestampedEventPayload> current(Class<?> type) {
        HighestEventVersionTracker tracker = events.get(type);
        return tracker == null ? Optional.ofNullable(reports.get(type)) : tracker.highest();
    }

    private static TimestampedEventPayload laterReport(TimestampedEventPayload held, TimestampedEventPayload arrived) {
        var before = (Report) held.message();
        var report = (Report) arrived.message();
        if (report.sequence() < before.sequence()) {
            return held;
        }
        boolean same = HealthLevel.statusText(report).equals(HealthLevel.statusText(before))
                && Objects.equals(report.reason(), before.reason());
        return same ? new TimestampedEventPayload(held.time(), report) : arrived;
    }
}
