package dev.steward.undertaker.model.rules;

import dev.steward.events.report.ModelStatus.Status;
import dev.steward.events.report.Reason;
import dev.steward.undertaker.model.rules.LifecycleState.Stage;
import java.time.Instant;

/**
 * Plans a model's next step. A release outranks the migration lock, and the lock outranks a destroy. Whatever can be
 * planned without Kubernetes is planned before {@link Plan.Observe}, so it never waits for a cluster that hangs.
 */
public final class LifecyclePlanner {
    private LifecyclePlanner() {}

    public static Plan plan(
            DesiredLifecycle desired, LifecycleState state, ClusterObservation observation, Instant now) {
        var context = PlanningContext.of(desired, state, now);
        Plan plan = planStage(context, observation);
        if (!(plan instanceof Plan.Terminal terminal)) {
            return plan;
        }
        if (observation instanceof ClusterObservation.Read(ObservedModel model)
                && model.hasCachedVolumes()
                && needsFreshVolumes(terminal)) {
            return new Plan.Observe(ClusterReadRequest.forDestroy(context, true), context.timeLimit());
        }
        return trackDrain(context, terminal);
    }

    /** A failed read that blocks the destroy may pass in a moment, so it does not end the wait for the applications. */
    private static Plan trackDrain(PlanningContext context, Plan.Terminal plan) {
        ModelCondition condition = plan.condition();
        if (condition == null || (plan.failure() != null && condition.status() == Status.BLOCKED)) {
            return plan;
        }
        return plan.withState(new DestroyRules(context.with(plan.state())).trackDrain(condition.status()));
    }

    private static Plan planStage(PlanningContext context, ClusterObservation observation) {
        LatestModelEvents events = context.events();
        LifecycleState state = context.state();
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
            case ALIVE, HOSTING, DESTROYING -> new DestroyRules(context).plan(observation);
            case DEAD -> new DestroyRules(context).reportDead();
            case REMOVED -> new LeftoverSweep(context).plan(observation);
        };
    }

    /** When a lock ends, the destroy and its new deadline are reported at once, because the next read may hang. */
    private static Plan obeyLockChange(PlanningContext context) {
        long epoch = context.events().lockEpoch();
        LifecycleState obeyed = context.state().withObeyedEpoch(epoch, context.now());
        boolean resumes = epoch == 0 && obeyed.accepted() != null && !obeyed.hasReached(Stage.DEAD);
        return new Plan.Store(obeyed, resumes ? new DestroyRules(context.with(obeyed)).afterUnlock() : null);
    }

    /** Returns whether the plan could cost data or reports {@code removed}. Such a plan never rests on cached volumes. */
    private static boolean needsFreshVolumes(Plan.Terminal plan) {
        return plan.state().stage() == Stage.REMOVED
                || plan.actions().stream()
                        .anyMatch(action ->
                                action instanceof Action.DeleteNamespace || action instanceof Action.DeleteClaim);
    }
}
