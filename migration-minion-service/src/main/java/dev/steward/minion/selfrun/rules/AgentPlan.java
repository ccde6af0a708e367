package dev.steward.minion.selfrun.rules;

import dev.steward.events.value.Controller;

/** A self-run agent's next step. After each but the last two, the planner is asked again. */
public sealed interface AgentPlan {
    /** Stores the state, before any step that relies on it. */
    record Store(AgentState state) implements AgentPlan {}

    /** Runs the user's command that stops the program beside the agent. */
    record LockDown() implements AgentPlan {}

    /** Runs the user's command that resumes the program. */
    record Unlock() implements AgentPlan {}

    record LogIn(Controller target) implements AgentPlan {}

    /** Writes the controller to {@code agent.conf}, and then stores the state. */
    record WriteConf(Controller controller, AgentState state) implements AgentPlan {}

    /** Stores the state and ends the run. The next run follows after a backoff. */
    record Retry(AgentState state, String cause) implements AgentPlan {}

    /** Ends the run, since nothing is left to do until the next event. */
    record Done() implements AgentPlan {}
}
