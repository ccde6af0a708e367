package dev.steward.provisioner.model;

import dev.steward.events.input.ApplicationRemoved;
import dev.steward.events.report.ApplicationStatus.Status;
import dev.steward.events.value.ApplicationStorage;
import dev.steward.provisioner.model.Decision.Act;
import dev.steward.provisioner.model.Decision.Advance;
import dev.steward.provisioner.model.Decision.Tell;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Takes an application down. A removal that has begun finishes, whatever is wanted by then. */
final class Removal {
    private Removal() {}

    /** Nothing if no removal is wanted or under way. */
    static Optional<Decision> decide(Request request, ApplicationProgress progress, Sighting seen, Instant now) {
        Stage stage = progress.stage();
        ApplicationRemoved removal = request.application().standingRemoval();
        boolean erase = removal != null && removal.storage() == ApplicationStorage.DESTROY;
        if (stage.isRemoval() && progress.isOutlivedBy(seen)) {
            return Optional.of(new Advance(ApplicationProgress.NONE));
        }
        boolean unmarked = !seen.claims().stream().allMatch(progress::dooms);
        if (erase && (unmarked || stage == Stage.DEPLOYED || stage == Stage.REMOVING)) {
            return Optional.of(new Advance(progress.beginning(Stage.ERASING, seen)));
        }
        if (stage.isRemoval()) {
            return new Teardown(request.application(), progress, seen, 0, now)
                    .decide()
                    .or(() -> stage == Stage.ERASING && !unmarked ? Optional.empty() : protectClaims(seen))
                    .or(() -> deleteObjects(seen))
                    .or(() -> deleteClaims(
                            seen.claims().stream().filter(progress::dooms).toList()))
                    .map(step -> step instanceof Tell wait ? wait.terminating() : step)
                    .or(() -> Optional.of(new Advance(ApplicationProgress.NONE)));
        }
        if (removal == null && !request.model().destroying()) {
            return Optional.empty();
        }
        // Objects of an absent application come from a replica that made them after it had lost its lease.
        return Optional.of(
                stage == Stage.DEPLOYED || !remains(seen).isEmpty()
                        ? new Advance(progress.beginning(Stage.REMOVING, seen))
                        : Tell.settled(Status.REMOVED, removal == null ? "Removed with its model" : ""));
    }

    /** Someone else's retention policy makes the StatefulSet the owner of its claims, which would then go with it. */
    private static Optional<Decision> protectClaims(Sighting seen) {
        Sighting.Workload workload = seen.liveWorkload().orElse(null);
        if (workload != null && !workload.storage().isEmpty()) {
            if (!workload.keepsClaims()) {
                return Optional.of(new Act(List.of(new Action.Scale(workload.replicas()))));
            }
            if (!workload.acknowledged()) {
                return Optional.of(Tell.waiting("ObjectsRemain", "Waiting for Kubernetes to take up the StatefulSet"));
            }
        }
        return Act.ifAny(seen.claims().stream()
                .filter(claim -> claim.owned() && !claim.terminating())
                .map(claim -> new Action.DisownClaim(claim.name())));
    }

    private static Optional<Decision> deleteObjects(Sighting seen) {
        return Act.ifAny(seen.partsThatAre(Presence::isWritable).reversed().stream()
                        .map(found -> new Action.Delete(found.part())))
                .or(() -> Act.ifAny(seen.pods().stream()
                        .filter(pod -> seen.workload() == null && !pod.isTerminating())
                        .map(pod -> new Action.DeletePod(pod.name()))))
                .or(() -> awaiting(remains(seen)));
    }

    private static Optional<Decision> deleteClaims(List<Sighting.Claim> claims) {
        return Act.ifAny(claims.stream()
                        .filter(claim -> !claim.terminating())
                        .map(claim -> new Action.DeleteClaim(claim.name())))
                .or(() -> awaiting(claims.stream().map(Sighting.Claim::title).toList()));
    }

    private static List<String> remains(Sighting seen) {
        return Stream.concat(
                        seen.partsThatAre(Presence::isOurs).stream().map(Sighting.Found::title),
                        seen.pods().stream().map(pod -> "Pod " + pod.name()))
                .toList();
    }

    private static Optional<Decision> awaiting(List<String> objects) {
        return objects.isEmpty()
                ? Optional.empty()
                : Optional.of(Tell.waiting("ObjectsRemain", "Waiting for these to go: " + Wording.listed(objects)));
    }
}
