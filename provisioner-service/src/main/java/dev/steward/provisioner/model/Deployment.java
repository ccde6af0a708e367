package dev.steward.provisioner.model;

import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.spec.Specification;
import dev.steward.provisioner.model.Decision.Act;
import dev.steward.provisioner.model.Decision.Advance;
import dev.steward.provisioner.model.Decision.Tell;
import dev.steward.runtime.lane.Lanes;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Brings an application up, and keeps it as specified. An objection holds back the rollout, and nothing else. */
record Deployment(
        Request request, Specification specification, ApplicationProgress progress, Sighting seen, Instant now) {
    Decision decide() {
        Optional<Tell> objection = Objections.to(request, specification, seen);
        if (objection.isPresent() && seen.liveWorkload().isEmpty()) {
            // The deployment may have been begun from the cache, in which others' objects do not show.
            boolean inVain = progress.stage() == Stage.DEPLOYED
                    && seen.partsThatAre(Presence::isOurs).isEmpty();
            return inVain ? new Advance(ApplicationProgress.NONE) : objection.get();
        }
        return begin().or(this::clearLegacy)
                .or(() -> put(found -> isGroundwork(found) || isBeginning()))
                .or(() -> scaleDown(objection))
                .or(() -> objection.isEmpty() ? put(_ -> true) : Optional.empty())
                .or(this::scale)
                .or(() -> objection)
                .or(this::replaceStuckPods)
                .or(() -> StorageRules.grow(specification, target(), seen))
                .orElseGet(this::verdict);
    }

    /** A removal that was overtaken is skipped, unless the next deployment cannot be had without it. */
    private Optional<Decision> begin() {
        Application application = request.application();
        if (progress.stage() == Stage.DEPLOYED && Lanes.version(application.removed()) < progress.since()) {
            return Optional.empty();
        }
        boolean needsRemoval = progress.stage() == Stage.DEPLOYED
                && StorageRules.conflict(specification, seen).isPresent();
        return Optional.of(new Advance(
                needsRemoval
                        ? progress.beginning(Stage.REMOVING, seen)
                        : new ApplicationProgress(
                                Stage.DEPLOYED, Lanes.version(application.desired()), progress.departures(), null)));
    }

    private Optional<Decision> clearLegacy() {
        int turn = seen.legacy().stream().mapToInt(Sighting.Legacy::turn).min().orElse(0);
        List<Sighting.Legacy> due =
                seen.legacy().stream().filter(old -> old.turn() == turn).toList();
        return seen.legacy().stream()
                .filter(old -> !old.keepsClaims())
                .findFirst()
                .<Decision>map(old -> Tell.blocked(
                                "LegacyRemains",
                                "Juju's " + old.title() + " must go, and its retention policy would delete its claims")
                        .unwatched())
                .or(() -> Act.ifAny(due.stream()
                        .filter(old -> !old.terminating())
                        .map(old -> new Action.DeleteLegacy(old.title()))))
                .or(() -> due.stream()
                        .findFirst()
                        .map(old -> Tell.waiting("LegacyRemains", "Waiting for Juju's " + old.title() + " to go")
                                .recheckWithin(Duration.ofSeconds(1))));
    }

    /** With no units to consider, the StatefulSet follows the other parts in the same round. */
    private boolean isBeginning() {
        return seen.workload() == null && progress.departures().isEmpty();
    }

    /** All but the pod template and the ports that go with it. */
    private boolean isGroundwork(Sighting.Found found) {
        return found.part() != Part.STATEFUL_SET
                && (found.part() != Part.SERVICE || found.presence() == Presence.MISSING);
    }

    private Optional<Decision> put(Predicate<Sighting.Found> which) {
        return Act.ifAny(
                seen.partsThatAre(presence -> presence == Presence.MISSING || presence == Presence.OUTDATED).stream()
                        .filter(found -> which.test(found) && mayHave(found.part()))
                        .map(found -> new Action.Put(found.part())));
    }

    private boolean mayHave(Part part) {
        return switch (part) {
            case ROLE_BINDING ->
                seen.presenceOf(Part.SERVICE_ACCOUNT) != Presence.FOREIGN
                        && seen.presenceOf(Part.ROLE) != Presence.FOREIGN;
            case CLUSTER_ROLE_BINDING -> Provisioning.deservesTrust(request, seen);
            default -> true;
        };
    }

    /** Before a rollout, which would begin with the very pods that are tearing down. */
    private Optional<Decision> scaleDown(Optional<Tell> objection) {
        return new Teardown(request.application(), progress, seen, target(), now)
                .decide()
                .map(step -> step instanceof Tell wait && objection.isPresent()
                        ? objection.get().recheckWithin(wait.recheck())
                        : step)
                .or(() -> seen.liveWorkload()
                        .filter(workload -> workload.replicas() > target())
                        .flatMap(_ -> scale()));
    }

    private Optional<Decision> scale() {
        return seen.liveWorkload()
                .filter(workload -> workload.replicas() != target() || !workload.keepsClaims())
                .map(_ -> new Act(List.of(new Action.Scale(target()))));
    }

    /** Kubernetes waits for an unready pod of an older template before it replaces it, which may be for ever. */
    private Optional<Decision> replaceStuckPods() {
        return seen.liveWorkload()
                .filter(workload -> workload.acknowledged() && workload.rollsAll())
                .flatMap(_ -> Act.ifAny(seen.pods().stream()
                        .filter(pod -> !pod.upToDate() && !pod.isReady() && !pod.isTerminating())
                        .map(pod -> new Action.DeletePod(pod.name()))));
    }

    private Tell verdict() {
        Tell units = Readiness.of(target(), seen);
        return units.status() == ApplicationStatus.Status.ACTIVE
                ? StorageRules.tooSmall(specification, target(), seen).orElse(units)
                : units;
    }

    private int target() {
        return request.application().scale();
    }
}
