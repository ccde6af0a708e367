package dev.steward.minion.migration.rules;

import dev.steward.events.report.Reason;
import dev.steward.events.value.Controller;

/** The result of one agent's login to a migration's target. */
public sealed interface AgentLoginResult {
    /** The login succeeded at the target, or at the controller to which the target redirected it. */
    record Passed(Controller reached) implements AgentLoginResult {}

    record Failed(FailureKind kind, Reason reason, String message) implements AgentLoginResult {}

    enum FailureKind {
        /** The target asks for another try. This never fails the agent, however long it lasts. */
        BUSY,
        /** The login may work later, as when the target cannot be reached. */
        TRANSIENT,
        /** The login cannot work until someone changes the target or the password. */
        REJECTED
    }

    static AgentLoginResult rejected(Reason reason, String message) {
        return new Failed(FailureKind.REJECTED, reason, message);
    }

    default boolean failedAs(FailureKind kind) {
        return this instanceof Failed failed && failed.kind() == kind;
    }
}
