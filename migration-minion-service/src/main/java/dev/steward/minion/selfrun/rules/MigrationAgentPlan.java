package dev.steward.minion.selfrun.rules;

import dev.steward.events.value.Controller;

/** A self-run agent's next step. After each but the last two, the planner is asked again. */
public sealed interface MigrationAgentPlan {
    /** Stores the state, before any step that relies on it. */
    record Store(MigrationAgentState state) implements MigrationAgentPlan {}

    /** Runs the user's command that stops the program beside the agent. */
    record LockDown() implements MigrationAgentPlan {}

    /** Runs the user's command that resumes the program. */
    record Unlock() implements MigrationAgentPlan {}

    record LogIn(Controller target) implements MigrationAgentPlan {}

    /** Writes the controller to {@code agent.conf}, and then stores the state. */
    record WriteConf(Controller controller, MigrationAgentState state) implements MigrationAgentPlan {}

    /** Stores the state and ends the run. The next run follows after a backoff. */
    record Retry(MigrationAgentState state, String cause) implements MigrationAgentPlan {}

    /** Ends the run, since nothing is left to do until the next event. */
    record Done() implements MigrationAgentPlan {}
}
