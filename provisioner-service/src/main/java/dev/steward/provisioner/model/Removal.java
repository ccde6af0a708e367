package dev.steward.provisioner.model;

import dev.steward.events.input.ApplicationRemoved;
import dev.steward.events.report.ApplicationStatus.Status;
import dev.steward.events.value.ApplicationStorage;
import dev.steward.provisioner.model.Decision.Act;
import dev.steward.provisioner.model.Decision.Advance;
import dev.steward.provisioner.model.Decision.Tell;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Takes an application down. A removal that has begun finishes, whatever is wanted by then. */
final class Removal {
    private Removal() {}

    /** Nothing if no removal is wanted or under way. */
    static Optional<Decision> decide(Request request, Stage stage, Sighting seen) {
        ApplicationRemoved removal = request.application().standingRemoval();
        boolean erase = removal != null && removal.storage() == ApplicationStorage.DESTROY;
        if (erase
                && stage != Stage.ERASING
                && (stage != Stage.ABSENT || !seen.claims().isEmpty())) {
            return Optional.of(new Advance(Stage.ERASING));
        }
        if (stage == Stage.REMOVING || stage == Stage.ERASING) {
            return Optional.of(carryOn(stage, seen));
        }
        if (removal == null && !request.model().destroying()) {
            return Optional.empty();
        }
        // Objects of an absent application come from a replica that made them after it had lost its lease.
        return Optional.of(
                stage == Stage.DEPLOYED || !remains(seen).isEmpty()
                        ? new Advance(Stage.REMOVING)
                        : new Tell(Status.REMOVED, null, removal == null ? "Removed with its model" : ""));
    }

    private static Decision carryOn(Stage stage, Sighting seen) {
        List<Action> parts = seen.partsThatAre(Presence::isWritable).reversed().stream()
                .<Action>map(found -> new Action.Delete(found.part()))
                .toList();
        if (!parts.isEmpty()) {
            return new Act(parts);
        }
        if (!remains(seen).isEmpty()) {
            List<Action> pods = seen.pods().stream()
                    .filter(pod -> seen.workload() == null && !pod.isTerminating())
                    .<Action>map(pod -> new Action.DeletePod(pod.name()))
                    .toList();
            return pods.isEmpty() ? awaiting(remains(seen)) : new Act(pods);
        }
        if (stage == Stage.ERASING && !seen.claims().isEmpty()) {
            List<Action> claims = seen.claims().stream()
                    .filter(claim -> !claim.terminating())
                    .<Action>map(
                            claim -> new Action.DeleteClaim(claim.filesystem().claim()))
                    .toList();
            return claims.isEmpty()
                    ? awaiting(seen.claims().stream()
                            .map(claim -> "PersistentVolumeClaim "
                                    + claim.filesystem().claim())
                            .toList())
                    : new Act(claims);
        }
        return new Advance(Stage.ABSENT);
    }

    private static List<String> remains(Sighting seen) {
        return Stream.concat(
                        seen.partsThatAre(Presence::isOurs).stream().map(Sighting.Found::title),
                        seen.pods().stream().map(pod -> "Pod " + pod.name()))
                .toList();
    }

    private static Tell awaiting(List<String> objects) {
        return new Tell(Status.TERMINATING, "ObjectsRemain", "Waiting for these to go: " + String.join(", ", objects));
    }
}
