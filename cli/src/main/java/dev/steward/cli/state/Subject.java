package dev.steward.cli.state;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import dev.steward.events.Message;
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
    private final Map<Class<?>, Moment> standing = new HashMap<>();
    private final Deque<Moment> timeline = new ArrayDeque<>(0);

    Subject() {}

    /** The key of its events and reports. */
    public abstract String key();

    /** What people call it, such as {@code application shop/db}. */
    public abstract String label();

    /** The event of this type with the highest version, or the newest report. */
    public <M extends Message> Optional<M> latest(Class<M> type) {
        return Optional.ofNullable(standing.get(type)).map(moment -> type.cast(moment.message()));
    }

    /** When that event was sent, or since when the reports have had that report's status and reason. */
    public Instant since(Message latest) {
        return requireNonNull(standing.get(latest.getClass())).time();
    }

    /** Above every version seen for this subject in any lane, and no lower than the time in milliseconds. */
    public long nextVersion(Instant now) {
        long highest = standing.values().stream()
                .flatMap(moment -> moment.message() instanceof Report report
                        ? report.observed().values().stream()
                        : Stream.of(((Event) moment.message()).version()))
                .reduce(0L, Math::max);
        return Math.max(highest + 1, now.toEpochMilli());
    }

    /** Oldest first. */
    public List<Moment> timeline() {
        return timeline.stream().sorted(comparing(Moment::time)).toList();
    }

    void note(Moment moment, int timelineLength) {
        Moment before = standing.get(moment.message().getClass());
        if (before != null && before.message().equals(moment.message())) {
            return;
        }
        timeline.add(moment);
        if (timeline.size() > timelineLength) {
            timeline.remove(Collections.min(timeline, comparing(Moment::time)));
        }
        // A unit's version is the provisioner's, and one agent's answer is not the subject's state.
        if (!(moment.message() instanceof UnitDead || moment.message() instanceof MigrationReported)) {
            standing.merge(moment.message().getClass(), moment, Subject::later);
        }
    }

    private static Moment later(Moment held, Moment arrived) {
        if (arrived.message() instanceof Event event) {
            return event.version() > ((Event) held.message()).version() ? arrived : held;
        }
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
