package dev.steward.provisioner.application.rules;

import static java.util.Objects.requireNonNull;

import dev.steward.events.report.Reason;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.spec.ObjectRef;
import dev.steward.events.spec.Specification;
import dev.steward.events.version.EventVersionPrecedence;
import dev.steward.kubernetes.ResourceType;
import dev.steward.provisioner.application.render.DesiredReplicas;
import dev.steward.provisioner.application.render.JobHistoryConfigMap;
import dev.steward.provisioner.kinds.Condition;
import dev.steward.provisioner.kinds.StatefulSetKindHandler;
import dev.steward.provisioner.kinds.WorkloadKindHandler;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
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
        return history.repairs().withFightBackoff(nextStep(), desired.events(), observed, now);
    }

    private ApplicationPlan nextStep() {
        Optional<Condition> obstacle = RolloutPreconditions.firstFailed(desired, specification, observed);
        if (obstacle.isPresent() && !isRunning()) {
            // The deployment was begun from the cache, in which most of other parties' objects do not show.
            boolean nothingCreated = progress.stage() == ApplicationStage.DEPLOYED
                    && progress.jobs().isEmpty();
            return nothingCreated
                    ? new ApplicationPlan.Store(ApplicationProgress.NONE)
                    : ApplicationPlan.report(obstacle.get());
        }
        if (obstacle.isPresent() && obstacle.get().reason() == Reason.CLAIM_DELETING) {
            return begin().filter(_ -> progress.stage() == ApplicationStage.ABSENT)
                    .or(this::repairUnitDependencies)
                    .or(this::scaleUp)
                    .orElse(ApplicationPlan.report(obstacle.get()));
        }
        return begin().or(() -> JobRunOnceRules.record(progress, observed))
                .or(() -> OperatorCharmCleanup.plan(observed).filter(_ -> obstacle.isEmpty()))
                .or(this::repairUnitDependencies)
                .or(() -> scaleUnitsDown(obstacle))
                .or(() -> obstacle.isEmpty() ? changePods() : Optional.empty())
                .or(() -> scale(observed.objects().stream(), obstacle.isEmpty()))
                .or(() -> obstacle.map(ApplicationPlan::report))
                .or(() -> JobRunOnceRules.forgetObsolete(progress, observed))
                .or(this::prune)
                .or(this::replaceStuckPods)
                .or(() -> VolumeClaimTemplateRules.resize(observed))
                .orElseGet(() -> ApplicationPlan.report(ApplicationHealth.of(progress, observed)));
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
        Optional<ObservedObject> workload = observed.unitWorkload().filter(ObservedObject::isDesired);
        int target = workload.map(ObservedObject::targetReplicas).orElse(0);
        return new UnitTeardownPlanner(desired.events(), progress, observed, target, now)
                .plan()
                .map(step -> step instanceof ApplicationPlan.Report(Condition wait) && obstacle.isPresent()
                        ? ApplicationPlan.report(obstacle.get().recheckWithin(wait.recheck()))
                        : step)
                .or(() -> scale(
                        workload.stream()
                                .filter(units -> units.writable()
                                        .filter(live -> WorkloadKindHandler.replicas(live) > target)
                                        .isPresent()),
                        false));
    }

    private Optional<ApplicationPlan> scaleUp() {
        return scale(
                observed.objects().stream()
                        .filter(object -> object.writable()
                                .filter(live -> WorkloadKindHandler.replicas(live) <= object.targetReplicas())
                                .isPresent()),
                false);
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
        boolean dryRunFirst =
                isRunning() && (actions.size() > 1 || first.needsReplacement() || first.hasReadyPodToReplace());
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

    /** Replicas that a manifest states are part of the change, and are blocked with it. An event's scale is applied anyway. */
    private Optional<ApplicationPlan> scale(Stream<ObservedObject> objects, boolean isChangeMade) {
        boolean mayGrow = ApplicationSizeLimits.exceeded(observed).isEmpty();
        var actions = new ArrayList<ApplicationWriteAction>();
        for (ObservedObject object : objects.toList()) {
            DesiredReplicas replicas = object.replicas().orElse(null);
            KubernetesObject live = object.writable().orElse(null);
            if (replicas == null || live == null) {
                continue;
            }
            int current = WorkloadKindHandler.replicas(live);
            int wanted =
                    isChangeMade || replicas.source() == DesiredReplicas.Source.EVENT ? replicas.target(live) : current;
            int target = mayGrow ? wanted : Math.min(wanted, current);
            if (current != target || !StatefulSetKindHandler.keepsClaims(live)) {
                actions.add(new ApplicationWriteAction.Scale(object.ref(), target));
            }
        }
        return ApplicationPlan.writeAny(actions.stream());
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
