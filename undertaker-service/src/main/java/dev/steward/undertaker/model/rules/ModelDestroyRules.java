package dev.steward.undertaker.model.rules;

import dev.steward.events.input.ModelDying;
import dev.steward.events.report.ModelStatus.Status;
import dev.steward.events.report.Reason;
import dev.steward.undertaker.model.rules.ModelLifecyclePlan.Recheck;
import dev.steward.undertaker.model.rules.ModelLifecycleState.Stage;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Plans a destroy, from the time at which it is due until the model is dead or removed. The storage rule, which blocks a destroy that
 * finds claims and has no {@code storage}, outranks force. Every run checks all the steps again, so that rule holds up to
 * the delete itself, and new parameters need no special case.
 */
record ModelDestroyRules(ModelLifecyclePlanningContext context) {
    ModelLifecyclePlan plan(ClusterObservation observation) {
        if (context.events().isLocked()) {
            return context.waitUntilWoken(ModelCondition.migrationLock(
                    Status.BLOCKED,
                    "The model is being migrated; the destroy follows afterwards",
                    context.events().name()));
        }
        return switch (observation) {
            case ClusterObservation.Cached cached -> beforeRead(cached);
            case ClusterObservation.Read(ObservedModel observed) -> afterRead(observed);
            case ClusterObservation.Failed(KubernetesCallFailure failure) -> afterFailedRead(failure);
        };
    }

    /** A dead model is polled, because nothing wakes it when a model comes to its controller or leaves it. */
    ModelLifecyclePlan.Report reportDead() {
        return ModelLifecyclePlan.Report.of(
                context.state(), new ModelEmptinessCheck(context).ended(Status.DEAD), Recheck.POLL);
    }

    /** Returns the condition after a lock has ended, or null if parameters that came under it are not yet accepted. */
    @Nullable
    ModelCondition afterUnlock() {
        return isAccepted() ? conditionWithoutRead() : null;
    }

    /**
     * Moves on to the stage that Kafka has recorded. The destroy is reported at once, because the next read may hang. After
     * the loss of the database its parameters must first be accepted again.
     */
    ModelLifecyclePlan afterPublished(PublishedAcceptance acceptance) {
        ModelLifecycleState next = context.state().advanceTo(acceptance.stage());
        LatestModelEvents events = context.events();
        if (events.released() != null || events.isLocked() || next.obeyedEpoch() != 0 || !isAccepted()) {
            return new ModelLifecyclePlan.Store(next, null);
        }
        return advance(next).orElseGet(() -> new ModelLifecyclePlan.Store(next, in(next).conditionWithoutRead()));
    }

    /** Returns the plan for a destroy without {@code storage} whose claims could not be read. */
    ModelLifecyclePlan.Report claimsUnknown(KubernetesCallFailure failure) {
        var condition = new ModelCondition(
                Status.BLOCKED,
                null,
                "The model's volumes cannot be listed, and steward.model.dying has no storage: destroy or release",
                context.state().reportedBlockersInCluster());
        return ModelLifecyclePlan.Report.withFailureShown(failure, context.state(), condition);
    }

    /** Returns the state with the number of applications that the destroy waits for. One that is blocked waits for none. */
    ModelLifecycleState trackDrain(Status status) {
        int applications = status == Status.DESTROYING && isWaitingForEmpty()
                ? new ModelEmptinessCheck(context).applications().size()
                : 0;
        return context.state().withDrain(context.state().drain().update(applications, context.now()));
    }

    private ModelLifecyclePlan beforeRead(ClusterObservation.Cached cached) {
        ModelLifecycleState stored = context.state();
        if (!isStorageSettled()) {
            // New parameters without storage cannot be accepted before the claims are read, but they end the old ones.
            // The read has no time limit, because force must not pass the storage rule.
            return stored.accepted() == null || isAccepted()
                    ? new ModelLifecyclePlan.Observe(ClusterReadRequest.forDestroy(context, false), null)
                    : new ModelLifecyclePlan.Store(stored.withAccepted(null, null), null);
        }
        return advance(stored)
                .orElseGet(() -> cached == ClusterObservation.Cached.ACTIVE_NAMESPACE && isDrainAdvancing()
                        ? ModelLifecyclePlan.Report.of(stored, conditionWithoutRead(), Recheck.POLL)
                        : new ModelLifecyclePlan.Observe(
                                ClusterReadRequest.forDestroy(context, false), context.timeLimit()));
    }

    private ModelLifecyclePlan afterRead(ObservedModel observed) {
        ModelLifecycleState next = context.state().withObserved(observed);
        var cleanup = new NamespaceCleanupRules(context.dying().storage(), observed);
        return cleanup.storageChoiceNeeded()
                .<ModelLifecyclePlan>map(step -> step.toPlan(Status.BLOCKED, context, next))
                .or(() -> advance(next))
                .or(() -> hasDeadlinePassed() ? Optional.of(markRemoved(next, observed)) : Optional.empty())
                .or(() -> isWaitingForEmpty() ? Optional.of(waitForEmpty(cleanup, next)) : Optional.empty())
                .or(() -> cleanup.nextStep().map(step -> step.toPlan(Status.DESTROYING, context, next)))
                .orElseGet(() -> markRemoved(next, observed));
    }

    private ModelLifecyclePlan afterFailedRead(KubernetesCallFailure failure) {
        ModelLifecycleState stored = context.state();
        if (!isStorageSettled()) {
            return claimsUnknown(failure);
        }
        return advance(stored)
                .orElseGet(() -> hasDeadlinePassed()
                        ? new LeftoverSweep(context.with(stored.advanceTo(Stage.REMOVED))).afterFailedRead(failure)
                        : ModelLifecyclePlan.Report.withFailureShown(failure, stored, conditionWithoutRead()));
    }

    /**
     * Accepts the parameters, and makes the changes of stage and deadline that follow from events and the time alone.
     * Returns nothing if there is no such change.
     */
    private Optional<ModelLifecyclePlan> advance(ModelLifecycleState from) {
        boolean isSystem = context.events().isSystem();
        ModelLifecycleState next = isAccepted()
                ? from
                : from.withAccepted(
                        context.dying(),
                        ForcedDestroyDeadline.start(context.dying(), isSystem, from.retiredUntil(), context.now()));
        if (from.stage() == Stage.ALIVE) {
            return Optional.of(new ModelLifecyclePlan.AwaitAcceptance(next.advanceTo(Stage.ACCEPTING)));
        }
        next = next.advanceTo(context.hosted().isEmpty() ? Stage.DESTROYING : Stage.HOSTING);
        if (!in(next).isWaitingForEmpty()) {
            if (isSystem) {
                return Optional.of(in(next.advanceTo(Stage.DEAD)).reportDead());
            }
            ForcedDestroyDeadline force = next.force();
            next = next.withAccepted(next.accepted(), force == null ? null : force.emptiedAt(context.now()));
        }
        return next.equals(from)
                ? Optional.empty()
                : Optional.of(new ModelLifecyclePlan.Store(next, in(next).conditionWithoutRead()));
    }

    private ModelLifecyclePlan waitForEmpty(NamespaceCleanupRules cleanup, ModelLifecycleState next) {
        // A system model's volumes are never touched.
        NextDestroyStep step =
                notEmpty(cleanup.heldByFinalizers(), context.events().isSystem() ? List.of() : cleanup.rescueVolumes());
        return step.actions().isEmpty()
                ? ModelLifecyclePlan.Report.of(
                        next, step.condition(Status.DESTROYING), new ModelEmptinessCheck(context).recheck())
                : step.toPlan(Status.DESTROYING, context, next);
    }

    /** The sweep's first writes are left to the next run, so that the report of {@code removed} does not wait for them. */
    private ModelLifecyclePlan markRemoved(ModelLifecycleState next, ObservedModel observed) {
        ModelLifecyclePlan.Terminal sweep =
                new LeftoverSweep(context.with(next.advanceTo(Stage.REMOVED))).afterRead(observed);
        return sweep instanceof ModelLifecyclePlan.Write
                ? new ModelLifecyclePlan.Store(sweep.state(), sweep.condition())
                : sweep;
    }

    private ModelCondition conditionWithoutRead() {
        List<ModelDestroyBlocker> inCluster = context.state().reportedBlockersInCluster();
        return isWaitingForEmpty()
                ? notEmpty(inCluster, List.of()).condition(Status.DESTROYING)
                : new ModelCondition(
                        Status.DESTROYING, Reason.TEARING_DOWN, "Removing the model from Kubernetes", inCluster);
    }

    private NextDestroyStep notEmpty(List<ModelDestroyBlocker> inCluster, List<ModelCleanupAction> actions) {
        ForcedDestroyDeadline force = context.state().force();
        boolean hosting = !context.hosted().isEmpty();
        return new NextDestroyStep(
                hosting ? Reason.HOSTED_MODELS_REMAIN : Reason.NOT_EMPTY,
                (hosting ? "Waiting for the hosted models to go" : "Waiting for the model to be empty")
                        + (force == null ? "" : ", until " + force.emptyBy()),
                Stream.concat(inCluster.stream(), new ModelEmptinessCheck(context).blockers().stream())
                        .toList(),
                actions);
    }

    /**
     * Returns whether the storage rule can be passed without reading the claims. That is so if {@code storage} is given,
     * or if the destroy has seen that the namespace is gone or being deleted.
     */
    private boolean isStorageSettled() {
        UndeletedModelResources remaining = context.state().remaining();
        return context.dying().storage() != null
                || (context.state().hasReached(Stage.DESTROYING) && remaining != null && !remaining.namespaceActive());
    }

    /**
     * Returns whether a graceful destroy has fewer applications left than at its last run, and still has some. While they
     * go one after the other, there is nothing to write and no finalizer to name, so a read is not needed.
     */
    private boolean isDrainAdvancing() {
        ModelLifecycleState state = context.state();
        int left = new ModelEmptinessCheck(context).applications().size();
        return state.stage() == Stage.DESTROYING
                && state.force() == null
                && context.dying().storage() != null
                && left > 0
                && left < state.drain().applications();
    }

    /** The version is not compared, or a sender that repeats its request would keep putting the deadline off. */
    private boolean isAccepted() {
        ModelDying accepted = context.state().accepted();
        if (accepted == null) {
            return false;
        }
        ModelDying dying = context.dying();
        return accepted.force() == dying.force()
                && Objects.equals(accepted.timeout(), dying.timeout())
                && accepted.storage() == dying.storage()
                && Objects.equals(accepted.resourcesVersion(), dying.resourcesVersion());
    }

    private boolean isWaitingForEmpty() {
        ForcedDestroyDeadline force = context.state().force();
        return (force == null || force.waitsForEmptyAt(context.now()))
                && !new ModelEmptinessCheck(context).blockers().isEmpty();
    }

    private boolean hasDeadlinePassed() {
        ForcedDestroyDeadline force = context.state().force();
        return force != null && force.hasPassedAt(context.now());
    }

    private ModelDestroyRules in(ModelLifecycleState state) {
        return new ModelDestroyRules(context.with(state));
    }
}
