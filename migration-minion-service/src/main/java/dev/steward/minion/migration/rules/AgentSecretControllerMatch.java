package dev.steward.minion.migration.rules;

/** Which controller an agent's Secret names, compared with the one that its model has now. */
public enum AgentSecretControllerMatch {
    NONE,
    OTHER,
    EXPECTED
}
