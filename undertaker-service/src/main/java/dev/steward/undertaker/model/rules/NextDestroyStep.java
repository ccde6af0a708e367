package dev.steward.undertaker.model.rules;

import dev.steward.events.report.ModelStatus.Status;
import dev.steward.events.report.Reason;
import dev.steward.undertaker.model.rules.Plan.Recheck;
import java.util.List;

/** The part of a destroy that is due, with what it waits for and the writes that can end that wait. */
record NextDestroyStep(Reason reason, String message, List<BlockingResource> blockers, List<Action> actions) {
    ModelCondition condition(Status status) {
        return new ModelCondition(status, reason, message, blockers);
    }

    /**
     * Returns the plan for this step. A volume is recognised by the UID of its claim, so nothing is written until every
     * claim that was observed has been stored.
     *
     * @param next the context's state, with what this run has observed
     */
    Plan.Terminal toPlan(Status status, PlanningContext context, LifecycleState next) {
        if (actions.isEmpty()) {
            return Plan.Report.of(next, condition(status), Recheck.POLL);
        }
        return next.claims().equals(context.state().claims())
                ? new Plan.Write(next, condition(status), actions, context.timeLimit())
                : new Plan.Store(next, condition(status));
    }
}
