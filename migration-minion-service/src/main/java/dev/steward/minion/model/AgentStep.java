package dev.steward.minion.model;

import dev.steward.events.value.Controller;

/** What a self-run agent does next. */
public sealed interface AgentStep {
    record LockDown() implements AgentStep {}

    record Unlock() implements AgentStep {}

    record LogIn(Controller target) implements AgentStep {}

    /** Writes {@code agent.conf}, and then stores the memory. */
    record Repoint(Controller controller, AgentMemory memory) implements AgentStep {}

    record Remember(AgentMemory memory) implements AgentStep {}

    /** Stores the memory and ends the round; the next one follows after a backoff. */
    record Retry(AgentMemory memory, String why) implements AgentStep {}

    /** Nothing is left to do until the next event. */
    record Rest() implements AgentStep {}
}
