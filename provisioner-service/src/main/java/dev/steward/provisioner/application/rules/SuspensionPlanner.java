package dev.steward.provisioner.application.rules;

import static java.util.Objects.requireNonNull;

import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.version.EventVersionPrecedence;
import dev.steward.kubernetes.ResourceType;
import dev.steward.provisioner.kinds.Condition;
import dev.steward.provisioner.kinds.ObservedPod;
import dev.steward.provisioner.kinds.WorkloadKindHandler;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Stops the pods of an application whose model is suspended. It goes by the objects that are there and ignores the
 * specification, so one that is refused or has yet to be applied is not in the way.
 */
record SuspensionPlanner(DesiredApplication desired, ApplicationProgress progress, ObservedApplication observed) {
    /** No watch shows that someone has resumed a CronJob's Job. */
    private static final Duration DEPENDENTS_RECHECK = Duration.ofMinutes(1);

    /** Returns nothing once the pods have gone. */
    Optional<ApplicationPlan> plan() {
        return rediscover()
                .or(() -> JobRunOnceRules.record(progress, observed))
                .or(this::suspend)
                .or(this::deleteLingeringPods)
                .or(() -> observed.refusal()
                        .or(() -> SuspensionCheck.awaited(desired, progress.stage(), observed))
                        .map(ApplicationPlan::report));
    }

    /** Returns the condition of an application whose pods have gone. */
    Condition suspended() {
        String message = "The model is " + (desired.model().runState().retiredVersion() == 0 ? "suspended" : "retired");
        if (desired.events().currentRemoval() != null) {
            message += ". The removal follows when it runs again";
        } else if (desired.events().isStatusOnly()) {
            message += ". What others made is left as it is";
        } else if (observed.objects().stream().anyMatch(ObservedObject::needsWrite)) {
            message += ". Changes follow when it runs again";
        }
        boolean hasSuspendedDependents = observed.objects().stream()
                .flatMap(object -> object.dependents().stream())
                .anyMatch(ObservedObject::isSuspended);
        return Condition.settled(ApplicationStatus.Status.SUSPENDED, message)
                .recheckWithin(hasSuspendedDependents ? DEPENDENTS_RECHECK : null);
    }

    /** A lost database has forgotten that the application is deployed. */
    private Optional<ApplicationPlan> rediscover() {
        return progress.stage() == ApplicationStage.ABSENT
                        && !observed.ownObjects().isEmpty()
                ? Optional.of(new ApplicationPlan.Store(progress.deployed(
                        EventVersionPrecedence.version(desired.events().desired()))))
                : Optional.empty();
    }

    /** A claim that a pod owns would be deleted with that pod. */
    private Optional<ApplicationPlan> suspend() {
        List<ApplicationWriteAction> actions =
                observed.ownObjects().stream().flatMap(this::suspend).toList();
        return actions.isEmpty()
                ? Optional.empty()
                : ApplicationPlan.writeAny(
                        Stream.concat(ApplicationRemovalPlanner.disownClaims(observed), actions.stream()));
    }

    /** The object comes before its dependents, so that it makes no more of them. One that was refused holds up no other. */
    private Stream<ApplicationWriteAction> suspend(ObservedObject object) {
        if (observed.refusal()
                .filter(refusal -> object.ref().equals(refusal.subject()))
                .isPresent()) {
            return Stream.empty();
        }
        return Stream.concat(
                Stream.of(object)
                        .filter(this::isToBeSuspended)
                        .map(own -> new ApplicationWriteAction.Suspend(own.ref())),
                object.dependents().stream()
                        .filter(this::isToBeSuspended)
                        .map(dependent -> new ApplicationWriteAction.SuspendDependent(object.ref(), dependent.ref())));
    }

    private boolean isToBeSuspended(ObservedObject object) {
        return object.writable().filter(object.kind()::needsSuspending).isPresent() && mayGo(object.pods());
    }

    /** Deletes the pods that no controller would delete. */
    private Optional<ApplicationPlan> deleteLingeringPods() {
        return ApplicationPlan.writeAny(observed.ownObjects().stream()
                        .filter(object -> object.isSuspended() && mayGo(object.pods()))
                        .flatMap(object -> object.kind() instanceof WorkloadKindHandler workload
                                ? workload.podsThatBlockStopping(requireNonNull(object.live()), object.pods())
                                : Stream.empty())
                        .map(pod -> new ApplicationWriteAction.DeletePod(
                                pod.summary().ref())))
                .or(() -> desired.isOnlyObserved(progress.stage()) || !mayGo(observed.units())
                        ? Optional.empty()
                        : deleteOrphanedUnits());
    }

    /** The units still have their StatefulSet while a stored specification states one of the same name. */
    private Optional<ApplicationPlan> deleteOrphanedUnits() {
        boolean hasWorkload = observed.object(
                        ResourceType.STATEFUL_SET.ref(observed.name().value()))
                .flatMap(ObservedObject::ours)
                .isPresent();
        return hasWorkload ? Optional.empty() : ApplicationRemovalPlanner.deleteOrphanedUnits(observed);
    }

    private boolean mayGo(List<ObservedPod> pods) {
        return VolumeClaimTemplateRules.claimBeingDeleted(pods.stream(), observed)
                .isEmpty();
    }
}
