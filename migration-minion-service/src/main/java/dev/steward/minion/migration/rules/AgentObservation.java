package dev.steward.minion.migration.rules;

import dev.steward.events.report.Reason;
import dev.steward.events.value.AgentTag;
import java.util.Map;

/** What the last step of a run has found out about the agents. */
public sealed interface AgentObservation {
    /** The run has not yet looked at the agents. */
    record None() implements AgentObservation {}

    /** Kubernetes did not list the Secrets. */
    record SecretsUnreadable(Reason reason, String message) implements AgentObservation {}

    /** The Secrets that exist, with the controller that each one names. */
    record Secrets(Map<AgentTag, SecretTargetState> controllers) implements AgentObservation {}

    record Logins(Map<AgentTag, LoginResult> results) implements AgentObservation {}
}
