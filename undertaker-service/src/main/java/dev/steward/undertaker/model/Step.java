package dev.steward.undertaker.model;

import dev.steward.events.report.ModelStatus.Status;
import java.util.List;

/** The part of a destroy that is due: what it waits for, and what it can do about that. */
record Step(String reason, String message, List<Obstacle> obstacles, List<Action> actions) {
    Verdict verdict(Status status) {
        return new Verdict(status, reason, message, obstacles);
    }

    /** A volume is known by its claim, so nothing is written until every claim that was seen is stored. */
    Decision take(Status status, Progress stored, Progress noted) {
        if (actions.isEmpty()) {
            return Decision.tell(noted, verdict(status), Decision.Next.SOON);
        }
        return noted.claims().equals(stored.claims())
                ? new Decision(noted, verdict(status), actions, Decision.Next.AT_ONCE, null)
                : Decision.advance(noted, verdict(status));
    }
}
