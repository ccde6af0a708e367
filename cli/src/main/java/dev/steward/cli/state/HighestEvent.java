package dev.steward.cli.state;

import static java.util.Comparator.comparing;

import dev.steward.events.input.Event;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.version.VersionTieBreak;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Finds the highest of some events that has not been parked, and of two that rank alike the first. A dead letter may be read after
 * its event, so the runners-up are kept too.
 */
final class HighestEvent {
    private static final int KEPT = 3;

    private final ParkedRecords parked;
    private final List<Moment> candidates = new ArrayList<>(1);

    HighestEvent(ParkedRecords parked) {
        this.parked = parked;
    }

    void add(Moment moment) {
        candidates.add(moment);
        candidates.removeIf(parked::contains);
        candidates.sort(comparing(it -> (Event) it.message(), HighestEvent::byPrecedence));
        if (candidates.size() > KEPT) {
            candidates.removeLast();
        }
    }

    Optional<Moment> moment() {
        return unparked().findFirst();
    }

    Optional<Event> event() {
        return moment().map(moment -> (Event) moment.message());
    }

    /** Returns whether an event that has not been parked yet has this one's version, and only their order can decide. */
    boolean hasRivalOf(Event event) {
        return unparked()
                .map(moment -> (Event) moment.message())
                .filter(other -> !(other instanceof ModelCreated one
                        && event instanceof ModelCreated another
                        && one.fixedFieldUnlike(another).isPresent()))
                .anyMatch(other -> !other.equals(event) && byPrecedence(other, event) == 0);
    }

    /** Puts the event that stands first. */
    private static int byPrecedence(Event one, Event other) {
        return one.version() == other.version()
                ? Boolean.compare(VersionTieBreak.outranks(other, one), VersionTieBreak.outranks(one, other))
                : Long.compare(other.version(), one.version());
    }

    private Stream<Moment> unparked() {
        return candidates.stream().filter(moment -> !parked.contains(moment));
    }
}
