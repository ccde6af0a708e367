package dev.steward.provisioner.application.rules;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.steward.events.report.Reason;
import dev.steward.events.spec.ObjectRef;
import dev.steward.events.spec.Specification;
import dev.steward.events.version.EventVersionPrecedence;
import dev.steward.kubernetes.ResourceType;
import dev.steward.provisioner.application.render.JobHistoryConfigMap;
import dev.steward.provisioner.kinds.Condition;
import dev.steward.provisioner.kinds.WorkloadKindHandler;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Plans the writes that deploy or update an application. A failed precondition holds back the whole change, while
 * scale, trust and removal keep working.
 */
record RolloutPlanner(
        DesiredApplication desired,
        Specification specification,
        ApplicationProgress progress,
        ApplicationHistory history,
        ObservedApplication observed,
        Instant now) {

    ApplicationPlan plan() {
        var adoption = new AdoptionPlanner(observed);
        Optional<Condition> obstacle = adoption.firstFailed(desired, specification);
        if (obstacle.isPresent() && !isRunning()) {
            // The deployment was begun from the cache, in which most of other parties' objects do not show.
            boolean nothingCreated = progress.stage() == ApplicationStage.DEPLOYED
                    && progress.jobs().isEmpty()
                    // Beginning a refused adoption anew would reset its backoff.
                    && !(observed.isRefused()
                            && !observed.adoption().consented().isEmpty());
            return nothingCreated
                    ? new ApplicationPlan.Store(ApplicationProgress.NONE)
                    : ApplicationPlan.report(obstacle.get());
        }
        if (obstacle.isPresent() && obstacle.get().reason() == Reason.CLAIM_DELETING) {
            return begin().filter(_ -> progress.stage() == ApplicationStage.ABSENT)
                    .or(this::repairUnitDependencies)
                    .or(this::growOnly)
                    .orElse(ApplicationPlan.report(obstacle.get()));
        }
        return begin().or(() -> adoption.adopt().filter(_ -> obstacle.isEmpty()))
                .or(() -> JobRunOnceRules.record(progress, observed))
                .or(() -> OperatorCharmCleanup.plan(observed).filter(_ -> obstacle.isEmpty()))
                .or(this::repairUnitDependencies)
                .or(() -> scaleUnitsDown(obstacle))
                .or(() -> obstacle.isEmpty() ? changePods() : Optional.empty())
                .or(() -> resume(obstacle))
                .or(() -> new ScalePlanner(observed, obstacle.isEmpty()).scale(_ -> true))
                .or(() -> obstacle.map(ApplicationPlan::report))
                .or(() -> JobRunOnceRules.forgetObsolete(progress, observed))
                .or(this::prune)
                .or(this::replaceStuckPods)
                .or(() -> VolumeClaimTemplateRules.resize(observed))
                .orElseGet(() -> ApplicationPlan.report(ApplicationHealth.of(progress, observed)));
    }

    /** Returns the steps that need no change to be made: those for the units' rights and password, and for the scale. */
    Stream<ApplicationPlan> stepsApartFromTheChange(Condition obstacle) {
        if (progress.stage() != ApplicationStage.DEPLOYED) {
            return Stream.empty();
        }
        Optional<Condition> failed = RolloutPreconditions.firstFailed(desired, specification, observed);
        if (failed.filter(cause -> cause.reason() == Reason.CLAIM_DELETING).isPresent()) {
            return repairUnitDependencies().stream();
        }
        boolean isChangeMade = failed.isEmpty() && pendingWrites().findAny().isEmpty();
        return Stream.of(
                        repairUnitDependencies(),
                        new ScalePlanner(observed, isChangeMade).scale(ObservedObject::isStated),
                        scaleUnitsDown(Optional.of(obstacle)),
                        releaseModelSecrets())
                .flatMap(Optional::stream);
    }

    /** Prunes a Secret whose name has passed to the model, because the guard rails wait for that name. */
    private Optional<ApplicationPlan> releaseModelSecrets() {
        Set<ObjectRef> wanted = requireNonNull(desired.model().created()).guardRails().secrets().stream()
                .map(secret -> ResourceType.SECRET.ref(secret.name()))
                .collect(toSet());
        return ApplicationPlan.writeAny(obsolete()
                .filter(object -> wanted.contains(object.ref()))
                .map(object -> new ApplicationWriteAction.Delete(object.ref())));
    }

    /** Skips a removal that a newer specification has superseded, unless that specification needs the objects to be recreated. */
    private Optional<ApplicationPlan> begin() {
        LatestApplicationEvents events = desired.events();
        if (progress.stage() == ApplicationStage.DEPLOYED
                && EventVersionPrecedence.version(events.removed()) < progress.since()) {
            return Optional.empty();
        }
        boolean needsRemoval = progress.stage() == ApplicationStage.DEPLOYED
                && RolloutPreconditions.unchangeable(observed).isPresent();
        return Optional.of(new ApplicationPlan.Store(
                needsRemoval
                        ? progress.beginning(ApplicationStage.REMOVING, observed)
                        : progress.deployed(EventVersionPrecedence.version(events.desired()))));
    }

    /** Repairs the account, rights, password and Services of running units, even while the change is blocked. */
    private Optional<ApplicationPlan> repairUnitDependencies() {
        if (observed.unitWorkload().flatMap(ObservedObject::writable).isEmpty() || observed.isRefused()) {
            return Optional.empty();
        }
        ObjectRef service = ResourceType.SERVICE.ref(desired.name().value());
        return ApplicationPlan.writeAny(pendingWrites()
                .filter(object -> !object.isStated() && !ResourceType.STATEFUL_SET.describes(object.ref()))
                // The Service's ports must change together with the pod template.
                .filter(object -> !object.ref().equals(service) || object.state() == ObjectSyncState.MISSING)
                .map(object -> new ApplicationWriteAction.Put(object.ref())));
    }

    /** Scales down before the change, because a rollout would first replace the pods that are tearing down. */
    private Optional<ApplicationPlan> scaleUnitsDown(Optional<Condition> obstacle) {
        int target = observed.unitWorkload()
                .filter(ObservedObject::isDesired)
                .map(ObservedObject::targetReplicas)
                .orElse(0);
        return new UnitTeardownPlanner(desired.events(), progress, observed, target, now)
                .plan()
                .map(step -> step instanceof ApplicationPlan.Report(Condition wait) && obstacle.isPresent()
                        ? ApplicationPlan.report(obstacle.get().recheckWithin(wait.recheck()))
                        : step)
                .or(() -> new ScalePlanner(observed, false)
                        .scale(object -> !object.isStated() && object.replicasUnlessSuspended() > target));
    }

    /** Takes no pod away. That includes those that someone has started in a suspended workload. */
    private Optional<ApplicationPlan> growOnly() {
        var planner = new ScalePlanner(observed, false);
        return planner.resume(object -> !object.kind().needsSuspending(requireNonNull(object.live())))
                .or(() -> planner.scale(object -> object.replicasUnlessSuspended() <= object.targetReplicas()));
    }

    /**
     * Ends a suspension after the change, so that no pod of the old specification starts. If the change is held back,
     * the application runs as it did, with the workloads that the change would prune.
     */
    private Optional<ApplicationPlan> resume(Optional<Condition> obstacle) {
        boolean isHeldBack = obstacle.isPresent()
                && observed.objects().stream()
                        .anyMatch(object -> object.needsWrite()
                                || (object.isDesired() && object.state() == ObjectSyncState.FOREIGN));
        return new ScalePlanner(observed, obstacle.isEmpty()).resume(object -> object.isDesired() || isHeldBack);
    }

    /** Each of these steps may replace pods. */
    private Optional<ApplicationPlan> changePods() {
        return ForeignChangeDetector.reclaim(history.templates(), observed)
                .or(this::change)
                .or(() -> history.password().restartPods(observed));
    }

    private Optional<ApplicationPlan> change() {
        List<ObservedObject> objects = pendingWrites().toList();
        if (objects.isEmpty()) {
            return Optional.empty();
        }
        Stream<ApplicationWriteAction> makingRoom = obsolete()
                .filter(old -> objects.stream()
                        .anyMatch(
                                object -> old.kind().mustBeDeletedFirst(requireNonNull(old.live()), object.manifest())))
                .map(old -> new ApplicationWriteAction.Delete(old.ref()));
        List<ApplicationWriteAction> actions = Stream.concat(
                        makingRoom, objects.stream().map(object -> new ApplicationWriteAction.Put(object.ref())))
                .toList();
        // A single update needs no dry run, because it is atomic. A replacement or a rollout needs one, because it
        // deletes first.
        ObservedObject first = objects.getFirst();
        boolean dryRunFirst = isRunning() && (actions.size() > 1 || first.needsReplacement() || first.hasPodsToLose());
        return Optional.of(new ApplicationPlan.Write(actions, dryRunFirst));
    }

    private Stream<ObservedObject> obsolete() {
        return observed.objects().stream()
                .filter(object -> !object.isDesired() && object.state().isWritable());
    }

    private Stream<ObservedObject> pendingWrites() {
        return observed.objects().stream()
                .filter(ObservedObject::needsWrite)
                .filter(object ->
                        object.isStated() || TrustedApplicationRbacRules.mayCreate(object, desired, observed));
    }

    /** Pods of the earlier specification may still need its ConfigMaps, Secrets and accounts, so those go last. */
    private Optional<ApplicationPlan> prune() {
        List<ObservedObject> obsolete = obsolete()
                .filter(object -> !object.kind().order().isUsedByPods()
                        || object.ref().equals(JobHistoryConfigMap.ref(desired.name()))
                        || isRolledOut())
                .toList();
        return obsolete.isEmpty()
                ? Optional.empty()
                : ApplicationRemovalPlanner.protectClaims(obsolete, observed)
                        .or(() -> ApplicationRemovalPlanner.delete(obsolete));
    }

    private Optional<ApplicationPlan> replaceStuckPods() {
        return ApplicationPlan.writeAny(observed.objects().stream()
                .filter(object -> object.state() == ObjectSyncState.IN_SYNC)
                .flatMap(object -> object.kind() instanceof WorkloadKindHandler workload
                        ? workload.stuckPods(requireNonNull(object.live()), object.pods())
                        : Stream.empty())
                .map(pod -> new ApplicationWriteAction.DeletePod(pod.summary().ref())));
    }

    private boolean isRolledOut() {
        return observed.objects().stream()
                .filter(object ->
                        object.kind() instanceof WorkloadKindHandler && object.state() == ObjectSyncState.IN_SYNC)
                .allMatch(object ->
                        object.kind().unready(requireNonNull(object.live())).isEmpty());
    }

    private boolean isRunning() {
        return !observed.ownObjects().isEmpty();
    }
}
