package dev.steward.provisioner.model.rules;

import dev.steward.events.report.Reason;
import org.jspecify.annotations.Nullable;

/** The next step for one guard rail. */
public sealed interface GuardRailPlan {
    GuardRailPlan IN_FORCE = new InForce(null);

    /**
     * Nothing has to be written.
     *
     * @param missingSource why a copy is no longer kept equal to its source
     */
    record InForce(@Nullable String missingSource) implements GuardRailPlan {}

    /** No write would bring the guard rail into force. */
    record Wait(Reason reason, String message) implements GuardRailPlan {}

    /**
     * A write brings the guard rail into force, or takes it away.
     *
     * @param repair what someone has done to the object, if the write undoes that
     * @param loss which generated values are replaced. That warning must be stored before the write.
     */
    record Write(
            GuardRailWrite action,
            @Nullable String repair,
            @Nullable String loss) implements GuardRailPlan {
        /** A create refuses a namesake by itself, so it needs no read unless it comes with the news of a loss. */
        public boolean needsFreshRead() {
            return action.live() != null || loss != null;
        }
    }
}
