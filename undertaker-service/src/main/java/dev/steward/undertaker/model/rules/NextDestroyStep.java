package dev.steward.undertaker.model.rules;

import dev.steward.events.report.ModelStatus.Status;
import dev.steward.events.report.Reason;
import dev.steward.undertaker.model.rules.ModelLifecyclePlan.Recheck;
import java.util.List;

/** The part of a destroy that is due, with what it waits for and the writes that can end that wait. */
record NextDestroyStep(
        Reason reason, String message, List<ModelDestroyBlocker> blockers, List<ModelCleanupAction> actions) {
    ModelCondition condition(Status status) {
        return new ModelCondition(status, reason, message, blockers);
    }

    /**
     * Returns the plan for this step. A volume is recognised by the UID of its claim, so nothing is written until every
     * claim that was observed has been stored.
     *
     * @param next the context's state, with what this run has observed
     */
    ModelLifecyclePlan.Terminal toPlan(Status status, ModelLifecyclePlanningContext context, ModelLifecycleState next) {
        if (actions.isEmpty()) {
            return ModelLifecyclePlan.Report.of(next, condition(status), Recheck.POLL);
        }
        return next.claims().equals(context.state().claims())
                ? new ModelLifecyclePlan.Write(next, condition(status), actions, context.timeLimit())
                : new ModelLifecyclePlan.Store(next, condition(status));
    }
}
