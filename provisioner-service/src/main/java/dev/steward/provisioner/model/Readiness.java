package dev.steward.provisioner.model;

import static java.util.stream.Collectors.toSet;

import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.Filesystem;
import dev.steward.events.report.Unit;
import dev.steward.provisioner.model.Decision.Tell;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Says whether the units run as they should, and otherwise what is most in the way. */
final class Readiness {
    private Readiness() {}

    static Tell of(int scale, Sighting seen) {
        Sighting.Workload workload = seen.workload();
        if (workload == null || !workload.acknowledged()) {
            return Tell.waiting("UnitsNotReady", "Waiting for Kubernetes to take up the StatefulSet");
        }
        List<Sighting.Pod> staying =
                seen.pods().stream().filter(pod -> pod.ordinal() < scale).toList();
        return first(staying, Unit.Status.ERROR)
                .map(pod -> failing(pod, seen))
                .or(() -> Optional.ofNullable(workload.refusal())
                        .filter(_ -> staying.size() < scale)
                        .map(refusal -> Tell.error("PodsRefused", refusal)))
                .or(() -> unbound(scale, seen))
                .or(() -> first(staying, Unit.Status.BLOCKED)
                        .map(pod -> Tell.waiting("Unschedulable", Wording.explained(pod.name(), pod.message()))))
                .or(() -> unready(scale, staying))
                .or(() -> departing(scale, seen))
                .orElse(Tell.settled(ApplicationStatus.Status.ACTIVE, ""));
    }

    private static Optional<Sighting.Pod> first(List<Sighting.Pod> pods, Unit.Status status) {
        return pods.stream().filter(pod -> pod.status() == status).findFirst();
    }

    private static Tell failing(Sighting.Pod pod, Sighting seen) {
        String message = Wording.explained(pod.name(), pod.message());
        return Tell.error(
                "UnitFailing",
                seen.secrets().stream()
                        .map(Sighting.SecretFault::use)
                        .filter(use -> use.need() == SecretUse.Need.FOR_PULLING)
                        .findFirst()
                        .map(use -> "The image pull Secret " + use.secret() + " is missing. " + message)
                        .orElse(message));
    }

    private static Optional<Tell> unbound(int scale, Sighting seen) {
        return seen.claims().stream()
                .filter(claim -> claim.ordinal() < scale
                        && claim.filesystem().status() != Filesystem.Status.ATTACHED
                        && seen.podOf(claim.ordinal())
                                .filter(Sighting.Pod::isReady)
                                .isEmpty())
                .findFirst()
                .map(claim -> Tell.waiting(
                        "ClaimUnbound",
                        // A claim that waits for its first consumer stays unbound while the pod finds no node.
                        Wording.explained(
                                claim.title() + " is not bound",
                                claim.warning().isEmpty()
                                        ? seen.podOf(claim.ordinal())
                                                .map(Sighting.Pod::message)
                                                .orElse("")
                                        : claim.warning())));
    }

    private static Optional<Tell> unready(int scale, List<Sighting.Pod> pods) {
        Set<Integer> done = pods.stream()
                .filter(pod -> pod.isReady() && pod.upToDate())
                .map(Sighting.Pod::ordinal)
                .collect(toSet());
        List<Integer> awaited = IntStream.range(0, scale)
                .filter(ordinal -> !done.contains(ordinal))
                .boxed()
                .toList();
        return awaited.isEmpty()
                ? Optional.empty()
                : Optional.of(Tell.waiting("UnitsNotReady", "Waiting for unit " + Wording.listed(awaited)));
    }

    private static Optional<Tell> departing(int scale, Sighting seen) {
        List<Integer> ordinals = seen.pods().stream()
                .map(Sighting.Pod::ordinal)
                .filter(ordinal -> ordinal >= scale)
                .toList();
        return ordinals.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        Tell.waiting("UnitsDeparting", "Waiting for unit " + Wording.listed(ordinals) + " to go"));
    }
}
