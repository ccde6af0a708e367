package dev.steward.client.readmodel;

import static java.util.Comparator.comparingLong;

import dev.steward.events.Versions;
import dev.steward.events.input.ApplicationDesired;
import dev.steward.events.input.ApplicationRemoved;
import dev.steward.events.input.ApplicationScaled;
import dev.steward.events.input.Event;
import dev.steward.events.input.ExternalControllerRemoved;
import dev.steward.events.input.MigrationPhaseChanged;
import dev.steward.events.input.ModelDying;
import dev.steward.events.input.ModelRestored;
import dev.steward.events.version.DestroyEventPrecedence;
import dev.steward.events.version.EventVersionTieBreaker;
import dev.steward.events.version.RemovalEventPrecedence;
import dev.steward.events.version.ScaleRules;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * Says which event has won over an earlier one.
 *
 * @param winner the winning event with the highest version
 * @param wholly false if a part of the earlier event still applies, as a specification does after a newer scale
 */
public record SupersedingEvent(Event winner, boolean wholly) {
    static Optional<SupersedingEvent> of(Event event, List<Event> sameSubject) {
        List<Event> winners = sameSubject.stream()
                .filter(other -> Versions.lane(other).equals(Versions.lane(event)))
                .filter(other -> other.version() > event.version()
                        || (other.version() == event.version() && winsTie(other, event)))
                .toList();
        return winners.stream()
                .max(comparingLong(Event::version))
                .map(highest -> new SupersedingEvent(highest, replaceWholly(event, winners)));
    }

    private static boolean winsTie(Event other, Event event) {
        return EventVersionTieBreaker.outranks(other, event)
                || switch (other) {
                    case ApplicationRemoved _, ExternalControllerRemoved _ ->
                        event.getClass() != other.getClass() && !RemovalEventPrecedence.survives(event, other);
                    case ModelRestored restored ->
                        event instanceof ModelDying dying && DestroyEventPrecedence.requested(dying, restored) == null;
                    case ApplicationScaled scaled ->
                        event instanceof ApplicationDesired desired && changesScale(scaled, desired);
                    default -> false;
                };
    }

    private static boolean changesScale(ApplicationScaled scaled, ApplicationDesired desired) {
        OptionalInt requested = ScaleRules.requestedScale(desired);
        ApplicationScaled stated = ScaleRules.statedScale(scaled, ScaleRules.scaleOf(desired), null);
        return requested.isPresent() && !requested.equals(ScaleRules.effectiveScale(desired, stated));
    }

    private static boolean replaceWholly(Event event, List<Event> winners) {
        boolean removed = winners.stream().anyMatch(ApplicationRemoved.class::isInstance);
        boolean redeployed = winners.stream().anyMatch(ApplicationDesired.class::isInstance);
        boolean rescaled = winners.stream()
                .anyMatch(other -> other instanceof ApplicationScaled
                        || (other instanceof ApplicationDesired desired
                                && ScaleRules.requestedScale(desired).isPresent()));
        return switch (event) {
            case ApplicationDesired desired -> removed || (redeployed && (rescaled || desired.scale() == null));
            case ApplicationScaled _ -> removed || rescaled;
            case ApplicationRemoved _ -> removed || redeployed;
            // A later event cannot undo a successful migration.
            case MigrationPhaseChanged changed -> !changed.phase().succeeded();
            default -> true;
        };
    }
}
