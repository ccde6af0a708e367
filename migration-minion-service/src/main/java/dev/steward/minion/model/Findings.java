package dev.steward.minion.model;

import dev.steward.events.value.AgentTag;
import java.util.Map;

/** What a round has found out so far. */
public sealed interface Findings {
    record Nothing() implements Findings {}

    /** Kubernetes could not be read. */
    record Trouble(String reason, String message) implements Findings {}

    /** The applications' Secrets. */
    record Secrets(Map<AgentTag, Pointing> agents) implements Findings {}

    record Logins(Map<AgentTag, Login> results) implements Findings {}

    /** Which controller a Secret names. */
    enum Pointing {
        NOWHERE,
        ELSEWHERE,
        AT_THE_MODELS
    }
}
