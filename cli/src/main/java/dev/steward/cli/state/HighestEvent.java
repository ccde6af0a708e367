package dev.steward.cli.state;

import static java.util.Comparator.comparingLong;

import dev.steward.events.input.Event;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Finds the highest of some events that has not been parked, and of equal ones the first. A dead letter may be read after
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
        candidates.sort(
                comparingLong((Moment it) -> ((Event) it.message()).version()).reversed());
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

    /** Returns whether another event, which has not been parked yet, has this one's version. */
    boolean hasRivalOf(Event event) {
        return unparked()
                .map(moment -> (Event) moment.message())
                .anyMatch(other -> other.version() == event.version() && !other.equals(event));
    }

    private Stream<Moment> unparked() {
        return candidates.stream().filter(moment -> !parked.contains(moment));
    }
}
