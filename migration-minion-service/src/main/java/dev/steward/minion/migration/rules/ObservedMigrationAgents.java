package dev.steward.minion.migration.rules;

import dev.steward.events.report.Reason;
import dev.steward.events.value.AgentTag;
import java.util.Map;

/** What the last step of a run has found out about the agents. */
public sealed interface ObservedMigrationAgents {
    /** The run has not yet looked at the agents. */
    record None() implements ObservedMigrationAgents {}

    /** Kubernetes did not list the Secrets. */
    record SecretsUnreadable(Reason reason, String message) implements ObservedMigrationAgents {}

    /** The Secrets that exist, with the controller that each one names. */
    record Secrets(Map<AgentTag, AgentSecretControllerMatch> controllers) implements ObservedMigrationAgents {}

    record Logins(Map<AgentTag, AgentLoginResult> results) implements ObservedMigrationAgents {}
}
