package dev.steward.minion.migration.rules;

import dev.steward.events.value.AgentTag;
import java.util.Map;

/**
 * What a run knows about a migration's surroundings.
 *
 * @param publishedAnswers the answers to the {@linkplain MigrationAttempt#phaseToAnswer current phase} that are already on
 *     the reports topic
 */
public record ObservedMigration(
        DeployedPeerServices deployed, Map<AgentTag, AgentAnswer> publishedAnswers, ObservedMigrationAgents agents) {
    /** Returns what a run knows before it has looked at the agents. */
    public static ObservedMigration of(DeployedPeerServices deployed, Map<AgentTag, AgentAnswer> publishedAnswers) {
        return new ObservedMigration(deployed, publishedAnswers, new ObservedMigrationAgents.None());
    }

    public ObservedMigration with(ObservedMigrationAgents next) {
        return new ObservedMigration(deployed, publishedAnswers, next);
    }
}
