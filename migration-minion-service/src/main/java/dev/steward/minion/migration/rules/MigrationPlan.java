package dev.steward.minion.migration.rules;

import dev.steward.events.StateMessage;
import dev.steward.events.value.AgentTag;
import dev.steward.events.value.Controller;
import dev.steward.events.value.ModelName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A migration's next step. After either of the first two, the planner is asked again with what the step has found. */
public sealed interface MigrationPlan {
    /**
     * Reads the agents' Secrets.
     *
     * @param expected the model's current controller, with which each Secret is compared
     * @param agents the agents whose Secrets are needed; an empty list means all
     */
    record ReadSecrets(List<ModelName> namespaces, @Nullable Controller expected, List<AgentTag> agents)
            implements MigrationPlan {}

    /** Logs in to the target as each of the agents, with the passwords from the Secrets that were just read. */
    record LogIn(Controller target, List<AgentTag> agents) implements MigrationPlan {}

    /** Stores the state and ends the run, with nothing to report. */
    record Store(MigrationState state) implements MigrationPlan {}

    /** Stores the state, publishes the model's lock, the new answers and the status, and ends the run. */
    record Report(MigrationState state, List<StateMessage> messages, Requeue requeue) implements MigrationPlan {}

    /** When the next run is due, unless a message wakes the model first. */
    enum Requeue {
        NEVER,
        AT_ONCE,
        SOON,
        AFTER_BACKOFF
    }
}
