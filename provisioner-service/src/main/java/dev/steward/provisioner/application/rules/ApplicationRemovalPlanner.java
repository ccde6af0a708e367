package dev.steward.provisioner.application.rules;

import dev.steward.events.input.ApplicationRemoved;
import dev.steward.events.report.ApplicationStatus.Status;
import dev.steward.events.report.Reason;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.spec.ObjectRef;
import dev.steward.events.value.ApplicationStorage;
import dev.steward.provisioner.kinds.Condition;
import dev.steward.provisioner.kinds.StatefulSetKindHandler;
import dev.steward.provisioner.kinds.WorkloadKindHandler;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plans the removal of an application. A removal that has begun finishes, even if a new specification arrives. */
final class ApplicationRemovalPlanner {
    private ApplicationRemovalPlanner() {}

    /** Returns nothing if no removal is wanted or under way. */
    static Optional<ApplicationPlan> plan(
            DesiredApplication desired, ApplicationProgress progress, ObservedApplication observed, Instant now) {
        ApplicationStage stage = progress.stage();
        ApplicationRemoved removal = desired.events().currentRemoval();
        if (stage.isRemoval() && progress.isAboutEarlierDeployment(observed)) {
            return Optional.of(new ApplicationPlan.Store(ApplicationProgress.NONE));
        }
        // The newest removal decides whether the data is kept, even if a deployment has followed it.
        if (stage == ApplicationStage.ERASING && !erases(desired.events().removed())) {
            return Optional.of(new ApplicationPlan.Store(progress.beginning(ApplicationStage.REMOVING, observed)));
        }
        boolean unmarked = !observed.claims().all().stream().allMatch(progress::erases);
        if (erases(removal) && (unmarked || stage == ApplicationStage.DEPLOYED || stage == ApplicationStage.REMOVING)) {
            return Optional.of(new ApplicationPlan.Store(progress.beginning(ApplicationStage.ERASING, observed)));
        }
        // When the model is destroyed, the undertaker keeps or deletes the volumes.
        Optional<Condition> atRisk = VolumeClaimTemplateRules.claimBeingDeleted(observed)
                .filter(_ ->
                        stage == ApplicationStage.REMOVING && !desired.model().destroying());
        if (atRisk.isPresent()) {
            return atRisk.map(ApplicationPlan::report);
        }
        if (stage.isRemoval()) {
            return Optional.of(
                    proceed(desired, progress, observed, now, stage == ApplicationStage.ERASING && !unmarked));
        }
        if (removal == null && !desired.model().destroying()) {
            return Optional.empty();
        }
        // Objects of an absent application come from a replica that made them after it had lost its lease.
        if (stage == ApplicationStage.DEPLOYED || !remains(observed).isEmpty()) {
            return Optional.of(new ApplicationPlan.Store(progress.beginning(ApplicationStage.REMOVING, observed)));
        }
        String message = desired.events().isStatusOnly()
                ? "No longer observed; what others made stays"
                : removal == null ? "Removed with its model" : "";
        return Optional.of(ApplicationPlan.report(Condition.settled(Status.REMOVED, message)));
    }

    /** Kubernetes deletes a claim with its owner, which others may have set by hand or by a StatefulSet's retention policy. */
    static Optional<ApplicationPlan> protectClaims(List<ObservedObject> leaving, ObservedApplication observed) {
        List<KubernetesObject> holders = leaving.stream()
                .filter(object -> !object.liveStorage().isEmpty())
                .flatMap(object -> object.writable().stream())
                .toList();
        return ApplicationPlan.writeAny(holders.stream()
                        .filter(live -> !StatefulSetKindHandler.keepsClaims(live))
                        .map(live -> new ApplicationWriteAction.Scale(live.ref(), WorkloadKindHandler.replicas(live))))
                .or(() -> holders.stream()
                        .filter(live -> !WorkloadKindHandler.isObserved(live))
                        .findFirst()
                        .map(live -> ApplicationPlan.report(Condition.waiting(
                                Reason.OBJECTS_REMAIN, "Waiting for Kubernetes to take up the " + live))))
                .or(() -> ApplicationPlan.writeAny(disownClaims(observed)));
    }

    static Stream<ApplicationWriteAction> disownClaims(ObservedApplication observed) {
        Set<String> own = observed.ownUids();
        return observed.claims().all().stream()
                .filter(claim -> claim.isDeletedWith(own) && !claim.live().isTerminating())
                .map(claim ->
                        new ApplicationWriteAction.DisownClaim(claim.live().ref()));
    }

    static Optional<ApplicationPlan> delete(List<ObservedObject> objects) {
        return ApplicationPlan.writeAny(objects.reversed().stream()
                .filter(object -> object.state().isWritable())
                .map(object -> new ApplicationWriteAction.Delete(object.ref())));
    }

    private static ApplicationPlan proceed(
            DesiredApplication desired,
            ApplicationProgress progress,
            ObservedApplication observed,
            Instant now,
            boolean erasesAllClaims) {
        List<ObservedClaim> doomed =
                observed.claims().all().stream().filter(progress::erases).toList();
        return new UnitTeardownPlanner(desired.events(), progress, observed, 0, now)
                .plan()
                .or(() -> erasesAllClaims ? Optional.empty() : protectClaims(observed.ownObjects(), observed))
                .or(() -> delete(observed.ownObjects()))
                .or(() -> deleteOrphanedUnits(observed))
                .or(() -> await(remains(observed)))
                .or(() -> ApplicationPlan.writeAny(doomed.stream()
                        .filter(claim -> !claim.live().isTerminating())
                        .map(claim -> new ApplicationWriteAction.DeleteClaim(
                                claim.live().ref()))))
                .or(() -> await(doomed))
                .map(step -> step instanceof ApplicationPlan.Report(Condition wait)
                        ? ApplicationPlan.report(wait.withStatus(Status.TERMINATING))
                        : step)
                .orElse(new ApplicationPlan.Store(ApplicationProgress.NONE));
    }

    static Optional<ApplicationPlan> deleteOrphanedUnits(ObservedApplication observed) {
        return ApplicationPlan.writeAny(observed.units().stream()
                .filter(pod ->
                        observed.unitWorkload().flatMap(ObservedObject::ours).isEmpty() && !pod.isTerminating())
                .map(pod -> new ApplicationWriteAction.DeletePod(pod.summary().ref())));
    }

    static boolean erases(@Nullable ApplicationRemoved removal) {
        return removal != null && removal.storage() == ApplicationStorage.DESTROY;
    }

    private static List<ObjectRef> remains(ObservedApplication observed) {
        return Stream.concat(
                        observed.ownObjects().stream().map(ObservedObject::ref),
                        observed.allPods().map(pod -> pod.summary().ref()))
                .toList();
    }

    private static Optional<ApplicationPlan> await(List<?> objects) {
        return objects.isEmpty()
                ? Optional.empty()
                : Optional.of(ApplicationPlan.report(Condition.waiting(
                        Reason.OBJECTS_REMAIN, "Waiting for these to go: " + StatusMessagePhrases.listed(objects))));
    }
}
