package dev.steward.cli.state;

import static java.util.Comparator.comparingLong;

import dev.steward.events.Versions;
import dev.steward.events.input.ApplicationDesired;
import dev.steward.events.input.ApplicationRemoved;
import dev.steward.events.input.ApplicationScaled;
import dev.steward.events.input.Event;
import dev.steward.events.input.ExternalControllerAdded;
import dev.steward.events.input.ExternalControllerRemoved;
import dev.steward.events.input.MigrationPhaseChanged;
import dev.steward.events.version.VersionTieBreak;
import java.util.List;
import java.util.Optional;

/**
 * Says that other events of its lane have won over an event.
 *
 * @param by the highest of them
 * @param wholly false if some of the event still stands, such as a specification under a newer scale
 */
public record Overtaking(Event by, boolean wholly) {
    static Optional<Overtaking> of(Event event, List<Event> sameSubject) {
        List<Event> winners = sameSubject.stream()
                .filter(other -> Versions.lane(other).equals(Versions.lane(event)))
                .filter(other -> other.version() > event.version()
                        || (other.version() == event.version() && winsTie(other, event)))
                .toList();
        return winners.stream()
                .max(comparingLong(Event::version))
                .map(highest -> new Overtaking(highest, leaveNothingOf(event, winners)));
    }

    private static boolean winsTie(Event other, Event event) {
        return VersionTieBreak.outranks(other, event)
                || switch (other) {
                    case ApplicationRemoved _ -> !(event instanceof ApplicationRemoved);
                    case ApplicationScaled scaled ->
                        event instanceof ApplicationDesired
                                && Replicas.statedBy(event).stream().anyMatch(stated -> stated != scaled.scale());
                    case ExternalControllerRemoved _ -> event instanceof ExternalControllerAdded;
                    default -> false;
                };
    }

    private static boolean leaveNothingOf(Event event, List<Event> winners) {
        boolean removed = winners.stream().anyMatch(ApplicationRemoved.class::isInstance);
        boolean redeployed = winners.stream().anyMatch(ApplicationDesired.class::isInstance);
        boolean rescaled =
                winners.stream().anyMatch(winner -> Replicas.statedBy(winner).isPresent());
        return switch (event) {
            case ApplicationDesired desired -> removed || (redeployed && (rescaled || desired.scale() == null));
            case ApplicationScaled _ -> removed || rescaled;
            case ApplicationRemoved _ -> removed || redeployed;
            // A success stands whatever follows it.
            case MigrationPhaseChanged changed -> !changed.phase().succeeded();
            default -> true;
        };
    }
}
