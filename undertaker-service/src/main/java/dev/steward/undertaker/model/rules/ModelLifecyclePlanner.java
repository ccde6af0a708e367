package dev.steward.undertaker.model.rules;

import dev.steward.events.report.ModelStatus.Status;
import dev.steward.events.report.Reason;
import dev.steward.undertaker.model.rules.ModelLifecycleState.Stage;
import java.time.Instant;

/**
 * Plans a model's next step. A release outranks the migration lock, and the lock outranks a destroy. Whatever can be
 * planned without Kubernetes is planned before {@link ModelLifecyclePlan.Observe}, so it never waits for a cluster that hangs.
 */
public final class ModelLifecyclePlanner {
    private ModelLifecyclePlanner() {}

    public static ModelLifecyclePlan plan(
            DesiredModelLifecycle desired, ModelLifecycleState state, ClusterObservation observation, Instant now) {
        var context = ModelLifecyclePlanningContext.of(desired, state, now);
        ModelLifecyclePlan plan = planStage(context, observation);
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
        if (events.dying() == null) {
            return new ModelAvailabilityRules(context).plan(observation);
        }
        return switch (state.stage()) {
            case ALIVE, HOSTING, DESTROYING -> new ModelDestroyRules(context).plan(observation);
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
