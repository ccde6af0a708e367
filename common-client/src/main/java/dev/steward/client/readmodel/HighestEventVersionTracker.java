package dev.steward.client.readmodel;

import static java.util.Comparator.comparing;

import dev.steward.events.InvalidEventException;
import dev.steward.events.input.Event;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.version.EventVersionPrecedence;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Tracks the event with the highest version that has not become a dead letter. If two rank equally, the first wins. A
 * dead letter may be read after its event, so a few lower events are kept too.
 */
final class HighestEventVersionTracker {
    private static final int MAX_CANDIDATES = 3;

    private final DeadLetterIndex parked;
    private final List<TimestampedEventPayload> candidates = new ArrayList<>(1);

    HighestEventVersionTracker(DeadLetterIndex parked) {
        this.parked = parked;
    }

    void add(TimestampedEventPayload timed) {
        candidates.add(timed);
        candidates.removeIf(parked::contains);
        candidates.sort(comparing(it -> (Event) it.message(), HighestEventVersionTracker::byPrecedence));
        if (candidates.size() > MAX_CANDIDATES) {
            candidates.removeLast();
        }
    }

    Optional<TimestampedEventPayload> highest() {
        return unparked().findFirst();
    }

    Optional<Event> event() {
        return highest().map(timed -> (Event) timed.message());
    }

    /**
     * Returns whether a different event has the same version, so that only the order of arrival decides between them.
     */
    boolean hasVersionConflict(Event event) {
        return unparked()
                .map(timed -> (Event) timed.message())
                .filter(other -> !(other instanceof ModelCreated one
                        && event instanceof ModelCreated another
                        && one.conflictingFixedField(another).isPresent()))
                .anyMatch(other -> !other.equals(event) && byPrecedence(other, event) == 0);
    }

    /** Sorts the event that wins first. */
    private static int byPrecedence(Event one, Event other) {
        return Boolean.compare(replaces(other, one), replaces(one, other));
    }

    private static boolean replaces(Event arrived, Event stored) {
        try {
            return !EventVersionPrecedence.highest(stored, arrived).equals(stored);
        } catch (InvalidEventException _) {
            // The versions are equal, and a service would make the later event a dead letter.
            return false;
        }
    }

    private Stream<TimestampedEventPayload> unparked() {
        return candidates.stream().filter(timed -> !parked.contains(timed));
    }
}
