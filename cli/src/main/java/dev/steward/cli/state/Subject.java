package dev.steward.cli.state;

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

/** The standing event and report of each type for one model, application or external controller. */
public abstract sealed class Subject permits KnownModel, KnownApplication, KnownController {
    private final ParkedRecords parked;
    private final Map<Class<?>, HighestEvent> events = new HashMap<>();
    private final Map<Class<?>, Moment> reports = new HashMap<>();
    private final Deque<Moment> timeline = new ArrayDeque<>(0);

    Subject(ParkedRecords parked) {
        this.parked = parked;
    }

    /** The key of its events and reports. */
    public abstract String key();

    /** What people call it, such as {@code application shop/db}. */
    public abstract String label();

    /** Returns the highest event of this type that has not been parked, or the newest report. */
    public <M extends Message> Optional<M> latest(Class<M> type) {
        return standing(type).map(moment -> type.cast(moment.message()));
    }

    /** When that event was sent, or since when the reports have had that report's status and reason. */
    public Instant since(Message latest) {
        return standing(latest.getClass()).orElseThrow().time();
    }

    /**
     * Returns one above the subject's highest version in any lane, so that a sender who counts is passed by one step only.
     * A stored version that has no room above it is left out, or it would hold the other lanes too.
     */
    public long nextVersion(Instant now) {
        long limit = Versions.highestAt(now.plus(Versions.CLOCK_SKEW));
        Stream<Long> observed =
                reports.values().stream().flatMap(moment -> ((Report) moment.message()).observed().values().stream());
        return 1
                + Stream.concat(observed, standingEvents().map(Event::version))
                        .filter(version -> version <= limit)
                        .reduce(0L, Math::max);
    }

    /** Returns what has won over this event, if anything has. */
    public Optional<Overtaking> overtaking(Event event) {
        return Overtaking.of(event, standingEvents().toList());
    }

    /** Returns whether another event has this one's version, and wins over it. */
    public boolean losesTie(Event event) {
        return Overtaking.of(
                        event,
                        standingEvents()
                                .filter(other -> other.version() == event.version())
                                .toList())
                .isPresent();
    }

    /** Returns whether an event of the same type and version has other data. A service will park one of the two. */
    public boolean hasRivalOf(Event event) {
        HighestEvent highest = events.get(event.getClass());
        return highest != null && highest.hasRivalOf(event);
    }

    /** Oldest first. */
    public List<Moment> timeline() {
        return timeline.stream().sorted(comparing(Moment::time)).toList();
    }

    Stream<Event> standingEvents() {
        return events.values().stream().flatMap(highest -> highest.event().stream());
    }

    ParkedRecords parked() {
        return parked;
    }

    void note(Moment moment, int timelineLength) {
        Message message = moment.message();
        if (latest(message.getClass()).filter(message::equals).isEmpty()) {
            timeline.add(moment);
            if (timeline.size() > timelineLength) {
                timeline.remove(Collections.min(timeline, comparing(Moment::time)));
            }
        }
        switch (message) {
            // A unit's version is the provisioner's, and one agent's answer is not the subject's state.
            case UnitDead _, MigrationReported _ -> {}
            case Event _ ->
                events.computeIfAbsent(message.getClass(), _ -> new HighestEvent(parked))
                        .add(moment);
            default -> reports.merge(message.getClass(), moment, Subject::laterReport);
        }
    }

    private Optional<Moment> standing(Class<?> type) {
        HighestEvent highest = events.get(type);
        return highest == null ? Optional.ofNullable(reports.get(type)) : highest.moment();
    }

    private static Moment laterReport(Moment held, Moment arrived) {
        var before = (Report) held.message();
        var report = (Report) arrived.message();
        if (report.sequence() < before.sequence()) {
            return held;
        }
        boolean same =
                Standing.word(report).equals(Standing.word(before)) && Objects.equals(report.reason(), before.reason());
        return same ? new Moment(held.time(), report) : arrived;
    }
}
