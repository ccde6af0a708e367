package dev.steward.undertaker.model.rules;

import dev.steward.events.report.ModelStatus.Status;
import dev.steward.events.report.Reason;
import dev.steward.undertaker.model.rules.ModelLifecycleState.Stage;
import java.time.Instant;
import java.util.Objects;

/**
 * Plans a model's next step. A release outranks the migration lock, and the lock outranks a destroy, which outranks the model's own state. Whatever can be
 * planned without Kubernetes is planned before {@link ModelLifecyclePlan.Observe}, so it never waits for a cluster that hangs.
 */
public final class ModelLifecyclePlanner {
    private ModelLifecyclePlanner() {}

    public static ModelLifecyclePlan plan(
            DesiredModelLifecycle desired, ModelLifecycleState stored, ClusterObservation observation, Instant now) {
        var context = ModelLifecyclePlanningContext.of(desired, stored, now);
        context = context.with(new DestroyRequestTracker(context).updatedState());
        context = context.with(new ModelRunStateRules(context).updatedState());
        ModelLifecyclePlan plan = planStage(context, observation);
        if (plan instanceof ModelLifecyclePlan.Observe && isNewlyRetiredOrRestored(context, stored)) {
            return new ModelLifecyclePlan.Store(context.state(), null);
        }
        if (plan instanceof ModelLifecyclePlan.Observe && !context.events().isInKnownCluster()) {
            plan = planWithoutCluster(context);
        }
        if (!(plan instanceof ModelLifecyclePlan.Terminal terminal)) {
            return plan;
        }
        if (observation instanceof ClusterObservation.Read(ObservedModel model)
                && model.hasCachedVolumes()
                && needsFreshVolumes(terminal)) {
            return new ModelLifecyclePlan.Observe(ClusterReadRequest.forDestroy(context, true), context.timeLimit());
        }
        return trackDrain(context, terminal);
    }

    /** The provisioner is told of these before any read. A retired model that is to go at once must not resume first. */
    private static boolean isNewlyRetiredOrRestored(ModelLifecyclePlanningContext context, ModelLifecycleState stored) {
        Long retiredVersion = context.state().retiredVersion();
        return !Objects.equals(retiredVersion, stored.retiredVersion())
                && (retiredVersion != null || !context.isDying());
    }

    /** Plans as after a failed read, but counts no failure, because trying again cannot help. */
    private static ModelLifecyclePlan planWithoutCluster(ModelLifecyclePlanningContext context) {
        ModelLifecyclePlan plan = planStage(context, new ClusterObservation.Failed(context.unknownCluster()));
        return plan instanceof ModelLifecyclePlan.Report report
                ? ModelLifecyclePlan.Report.of(
                        report.state(), report.condition(), new ModelEmptinessCheck(context).recheck())
                : plan;
    }

    /** A failed read that blocks the destroy may pass in a moment, so it does not end the wait for the applications. */
    private static ModelLifecyclePlan trackDrain(
            ModelLifecyclePlanningContext context, ModelLifecyclePlan.Terminal plan) {
        ModelCondition condition = plan.condition();
        if (condition == null || (plan.failure() != null && condition.status() == Status.BLOCKED)) {
            return plan;
        }
        return plan.withState(new ModelDestroyRules(context.with(plan.state())).trackDrain(condition.status()));
    }

    private static ModelLifecyclePlan planStage(ModelLifecyclePlanningContext context, ClusterObservation observation) {
        LatestModelEvents events = context.events();
        ModelLifecycleState state = context.state();
        PublishedAcceptance acceptance = events.acceptance();
        if (acceptance != null && !state.hasReached(acceptance.stage())) {
            return new ModelDestroyRules(context).afterPublished(acceptance);
        }
        if (state.stage() == Stage.ACCEPTING) {
            return new ModelLifecyclePlan.AwaitAcceptance(state.withObeyedEpoch(events.lockEpoch(), context.now()));
        }
        if (events.released() != null) {
            return context.waitUntilWoken(
                    state.stage() == Stage.REMOVED
                            ? new LeftoverSweep(context).afterRelease()
                            : ModelCondition.settled(Status.RELEASED));
        }
        if (events.created() == null) {
            return context.waitUntilWoken(
                    ModelCondition.waiting(Reason.MODEL_UNKNOWN, "Waiting for steward.model.created"));
        }
        if (events.lockEpoch() != state.obeyedEpoch()) {
            return obeyLockChange(context);
        }
        if (!context.isDying()) {
            return new ModelAvailabilityRules(context).plan(observation);
        }
        if (context.isRetired()) {
            return new ModelRetirementRules(context).plan(observation);
        }
        return switch (state.stage()) {
            case ALIVE, ACCEPTING, HOSTING, DESTROYING -> new ModelDestroyRules(context).plan(observation);
            case DEAD -> new ModelDestroyRules(context).reportDead();
            case REMOVED -> new LeftoverSweep(context).plan(observation);
        };
    }

    /** When a lock ends, the destroy and its new deadline are reported at once, because the next read may hang. */
    private static ModelLifecyclePlan obeyLockChange(ModelLifecyclePlanningContext context) {
        long epoch = context.events().lockEpoch();
        ModelLifecycleState obeyed = context.state().withObeyedEpoch(epoch, context.now());
        boolean resumes = epoch == 0 && obeyed.accepted() != null && !obeyed.hasReached(Stage.DEAD);
        return new ModelLifecyclePlan.Store(
                obeyed, resumes ? new ModelDestroyRules(context.with(obeyed)).afterUnlock() : null);
    }

    /** Returns whether the plan could cost data or reports {@code removed}. Such a plan never rests on cached volumes. */
    private static boolean needsFreshVolumes(ModelLifecyclePlan.Terminal plan) {
        return plan.state().stage() == Stage.REMOVED
                || plan.actions().stream()
                        .anyMatch(action -> action instanceof ModelCleanupAction.DeleteNamespace
                                || action instanceof ModelCleanupAction.DeleteClaim);
    }
}
