package dev.steward.events.value;

import dev.steward.events.check.NameValidationPattern;

/** Juju's tag for the agent of an application, a unit, a machine or a controller, such as {@code unit-db-2}. */
public record AgentTag(String value) implements StringValueType, Comparable<AgentTag> {
    public AgentTag {
        NameValidationPattern.AGENT.check(value);
    }

    public static AgentTag of(ApplicationName application) {
        return new AgentTag("application-" + application);
    }

    @Override
    public int compareTo(AgentTag other) {
        return value.compareTo(other.value);
    }

    @Override
    public String toString() {
        return value;
    }
}
